"""Key phrases as the aspects of records."""

import shutil

from tests.aspects.test_key_phrases import BREAD
from tests.support.hubs import BASE

NOTE = f"# Baking with rye flour\n\n{BREAD}\n\n## The banneton\n\n- Dust the banneton well.\n"


def extracted(hub):
    rows = hub.select("""SELECT ?keyword { ?doc mh:aspect ?aspect .
        ?aspect mh:basis "extracted" ; mh:keywordText ?keyword ; mh:rank ?rank } ORDER BY ?rank""")
    return [row["keyword"] for row in rows]


def test_a_plain_file_is_found_by_its_phrases(hub):
    hub.ingest({"a.md": NOTE})
    assert extracted(hub)[0] == "rye flour"
    assert "banneton" in extracted(hub)
    found = hub.saved("documents", aspect="Sourdough Starters")
    assert [row["doc"] for row in found] == [f"{BASE}a.md"]


def test_deriving_gives_the_same_phrases_without_the_file(hub):
    hub.ingest({"a.md": NOTE})
    before = hub.quads()
    shutil.rmtree(hub.files)
    hub.command("derive")
    assert extracted(hub)
    assert hub.quads() == before


def test_a_changed_file_loses_its_old_phrases(hub):
    hub.ingest({"a.md": NOTE})
    hub.ingest({"a.md": "# Tide tables\n\nThe tide tables are what you need for this."})
    assert extracted(hub) == ["tide tables"]


def test_only_the_best_stand_beside_tags(hub):
    hub.ingest({"a.md": NOTE})
    alone = extracted(hub)
    hub.ingest({"a.md": f"---\ntags: [bread]\n---\n{NOTE}"})
    assert len(alone) > 3
    assert extracted(hub) == alone[:3]


def test_quotes_and_signatures_give_none(hub):
    head = "From: Ann Lee <ann@a.example>\nTo: bo@b.example\nSubject: Re: [bakers] Rye flour\n"
    quote = "Bo wrote:\n> The Zorblax is good, and the Zorblax is cheap.\n"
    signature = "-- \nAnn Lee, who is with the Quuxery and loves the Quuxery\n"
    hub.ingest({"a.eml": f"{head}Message-ID: <1@a.example>\n\n{quote}\n{BREAD}\n\n{signature}"})
    assert "sourdough starter" in extracted(hub)
    assert not {"Zorblax", "Quuxery", "Ann Lee", "bakers"} & set(extracted(hub))


def test_a_described_work_has_those_of_its_abstract(hub):
    hub.ingest(
        {
            "a.ttl": f'''<urn:x:1> dcterms:title "Rye flour" ; dcterms:abstract """{BREAD}""" .
        <urn:x:2> dcterms:title "The tide tables of the Zorblax" .'''
        }
    )
    assert extracted(hub)[:2] == ["rye flour", "sourdough starter"]
    assert "Zorblax" not in extracted(hub)


def test_a_file_may_be_named_by_its_path(hub, tmp_path):
    note = tmp_path / "my note.md"
    note.write_text("# Rye flour\n\nThis loaf is made of rye flour, and it is dense.\n")
    hub.command("ingest", str(note))
    assert "rye flour" in hub.command("query", "document-aspects", "-p", f"doc={note}").stdout
    assert "No other site" in hub.command("aspects", str(note)).stdout
