import json
import re
from datetime import date
from functools import partial

import pandas
import pytest

import metahub
from tests.support.hubs import LIBRARY, ROOT

ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"


@pytest.mark.parametrize(
    ("term", "value"),
    [
        ("7", 7),
        ("1.5", 1.5),
        ("1e3", 1000.0),
        ("false", False),
        ('"7"', "7"),
        ('""', ""),
        ('"灯台"@ja', "灯台"),
        ('"seven"^^xsd:integer', "seven"),
        ('"2003"^^xsd:gYear', "2003"),
        ('"2003-04-01"^^xsd:date', "2003-04-01"),
        ("<urn:a>", "urn:a"),
    ],
)
def test_values_are_pythons_own(library, term, value):
    (row,) = library.query(f"SELECT ?value ?unbound {{ BIND ({term} AS ?value) }}")
    assert row == {"value": value, "unbound": None}
    (triple,) = library.query(f"CONSTRUCT {{ <urn:s> <urn:p> {term} }} {{}}")
    assert triple == {"subject": "urn:s", "predicate": "urn:p", "object": value}
    assert type(row["value"]) is type(triple["object"]) is type(value)


def test_rows_and_documents_go_into_pandas(library):
    frame = pandas.DataFrame(library.query("SELECT ?doc ?year { ?doc mh:year ?year }"))
    assert (list(frame), frame["year"].dtype) == (["doc", "year"], "int64")
    assert library.query("SELECT ?doc { ?doc mh:year 1 }").columns == ["doc"]
    year = frame["year"].max()  # one of NumPy's numbers
    found = pandas.DataFrame(library.search(from_=year, to=float(year))["documents"])
    assert set(found["doc"]) == set(frame[frame["year"] == year]["doc"])


@pytest.mark.parametrize("day", ["2024-03-14", date(2024, 3, 14), pandas.Timestamp("2024-03-14")])
def test_a_date_as_a_parameter(library, day):
    (row,) = library.query("documents", from_=day, to=day, creator=None)
    assert row["doc"] == f"{LIBRARY}reports/tide-pools.md"


def test_a_query_in_a_file(library, tmp_path):
    (file := tmp_path / "{year}.rq").write_text("ASK { ?doc mh:year ?_year_integer }")
    assert library.query(file, year=2021) == [{"answer": True}]


def test_a_search_is_the_commands(library, examples):
    (printed,) = examples.json_lines("search", "tide", "--creator", "Ann Lee", "--format", "json")
    assert json.loads(json.dumps(library.search("tide", creator="Ann Lee"))) == printed
    assert list(library.search(facets=["year", "site"])["facets"]) == ["year", "site"]


def test_extract_gives_what_the_command_prints(hub):
    folder = ROOT / "examples"
    printed = hub.json_lines("extract", folder, "--base", LIBRARY, "--format", "json")
    found = metahub.extract(folder, base=LIBRARY)
    assert sorted(found, key=json.dumps) == sorted(printed, key=json.dumps)
    assert all(set(document) == set(metahub.Extraction.__annotations__) for document in found)


def test_extract_names_what_it_leaves_out(hub):
    broken, other = hub.write({"broken.pdf": "%PDF-1.4 and no more", "a.bin": b"\0\1\2"})
    with pytest.raises(metahub.UnreadableFile, match=r"broken\.pdf: "):
        metahub.extract(broken)
    notices = []
    assert metahub.extract(other, on_notice=notices.append) == []
    assert notices == [f"{other}: skipped: it is of no kind that metahub reads"]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda hub: hub.query("document"), metahub.NotFound, "did you mean documents"),
        (lambda hub: hub.query("ASK {"), metahub.BadRequest, "line 1"),
        (lambda hub: hub.query("documents", by="x"), metahub.BadArgument, "it takes: creator"),
        (lambda hub: hub.query("documents", creator=["a", "b"]), metahub.BadArgument, "one value"),
        (lambda hub: hub.query("documents", to=pandas.NaT), metahub.BadArgument, "to=NaT"),
        (lambda hub: hub.search(creator=float("nan")), metahub.BadArgument, "creator=nan"),
        (lambda hub: hub.search(colour=[]), metahub.BadArgument, "no parameter 'colour'"),
        (lambda hub: hub.export("documents", format="xls"), metahub.BadArgument, "give one of"),
        (lambda hub: hub.harvest("example.org"), metahub.BadArgument, "starts with http"),
        (lambda hub: hub.ingest("x", jobs=0), metahub.BadArgument, "jobs=0"),
        (lambda hub: hub.ingest("x", base="docs"), metahub.BadArgument, "URL of a folder"),
        (lambda hub: hub.ingest("x", url_map="none.tsv"), metahub.HubError, "none.tsv: No such"),
        (lambda hub: hub.ingest("x", prune=True), metahub.HubError, "`prune` takes folders"),
        (lambda hub: hub.ingest(""), metahub.BadArgument, "not a path"),
        (lambda hub: hub.correct("x"), metahub.BadArgument, "give a field"),
        (lambda hub: metahub.Hub(hub.path, timeout=0), metahub.BadArgument, "above 0"),
        (
            lambda hub: metahub.Hub(hub.path, timeout=0.2).query(ENDLESS),
            metahub.TooSlow,
            "`timeout`",
        ),
    ],
)
def test_errors_name_no_option_or_command(library, call, error, message):
    with pytest.raises(error, match=message) as raised:
        call(library)
    assert not re.search("--|metahub ", str(raised.value))


def test_only_ingest_and_harvest_make_a_folder(api):
    for call in (api.search, partial(api.query, "documents"), partial(api.correct, "x", title="X")):
        with pytest.raises(metahub.NoHub):
            call()
    assert api.ingest("missing.txt").errors == ["missing.txt: there is no such file"]
    assert not api.path.exists()
