"""Readers, records and the index have a stamp each. These tests edit a copy of metahub."""

import json
import shutil

import pytest

from tests.support.hubs import BASE, INSTALLED_AS, ROOT

SHELF = (
    '<urn:a> dc:title "Tides" ; <urn:x:writer> "Zoe Young", "Ann Lee" ; schema:bookEdition "2" .'
)


@pytest.fixture
def copy(tmp_path, hub):
    """An installed copy, with which a hub has been made."""
    installed = tmp_path / "installed"
    for folder, place in INSTALLED_AS.items():
        shutil.copytree(ROOT / folder, installed / place, ignore=shutil.ignore_patterns("*.pyc"))

    class Copy:
        def run(self, *arguments):
            return hub.command(*arguments, PYTHONPATH=str(installed))

        def edit(self, file, old, new):
            text = (installed / file).read_text("utf-8")
            assert old in text
            (installed / file).write_text(text.replace(old, new, 1), "utf-8")

        def found(self, *arguments):
            return json.loads(self.run("search", *arguments, "--format", "json").stdout)

    hub.write({"a.ttl": SHELF + '<urn:b> <urn:x:called> "Ropes" .'})
    Copy().run("ingest", hub.files, "--base", BASE)
    return Copy()


def test_a_change_to_the_alignment_reaches_existing_records(copy, hub):
    shutil.rmtree(hub.files)
    copy.edit("hub/ontology/alignment.ttl", "( bibo:authorList", "( <urn:x:writer> bibo:authorList")
    copy.edit("hub/ontology/alignment.ttl", "( schema:headline", "( <urn:x:called> schema:headline")
    assert copy.run("status").stderr.startswith("Deriving the records again")
    records = [(each["title"], each["creators"]) for each in copy.found()["documents"]]
    assert records == [("Tides", ["Zoe Young", "Ann Lee"]), ("Ropes", [])]


@pytest.mark.parametrize(
    ("file", "report"),
    [
        ("ingest/harvest/crawler.py", ["1 unchanged."]),
        ("hub/search/entry.py", ["Making the", "1 unchanged."]),
        ("hub/catalog/records/ranking.py", ["Deriving t", "1 unchanged."]),
        ("ingest/readers/rdf/turtle.py", ["1 updated."]),
    ],
)
def test_an_edit_costs_only_what_rests_on_it(copy, hub, file, report):
    copy.edit(file, '"""', '"""Edited. ')
    lines = copy.run("ingest", hub.files, "--base", BASE).stderr.splitlines()
    assert [line[: len(start)] for line, start in zip(lines, report, strict=True)] == report


def test_a_field_takes_one_row_and_its_turtle(copy):
    """With the very lines that the manual gives."""
    manual = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    row, turtle = (manual.split(f"```{kind}\n")[1].split("```")[0] for kind in ("text", "turtle"))
    copy.edit("hub/catalog/records/fields.py", ")  # fmt: skip", f"{row})")
    copy.edit("hub/ontology/alignment.ttl", "mh:title\n", f"{turtle}mh:title\n")
    assert copy.found("edition:2")["facets"]["edition"] == [{"value": "2", "count": 1}]
    copy.run("correct", "urn:a", "--edition", "3")
    header, line = copy.run("search", "--edition", "3", "--format", "csv").stdout.splitlines()
    assert header.endswith(",edition")
    assert line.endswith(",3")


def test_deriving_on_demand_changes_nothing(hub):
    hub.ingest_folder(ROOT / "examples", BASE)
    hub.command("correct", f"{BASE}reports/tide-pools.md", "--creator", "Zoe Young; Ann Lee")
    before = hub.quads(), hub.search(limit=100)
    hub.command("derive")
    assert (hub.quads(), hub.search(limit=100)) == before
