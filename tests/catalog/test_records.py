"""A record's values: the alignment of vocabularies, and the order of trust."""

import pytest

from ingest.values.names import clean_names, name_key
from ingest.values.titles import clean_title
from tests.support.hubs import BASE

PAGE = "https://site.example/a.html"
SHOWN = "<title>Shown</title><h1>Shown</h1><p>Some words about the sea.</p>"


def docs(rows):
    return [row["doc"] for row in rows if row["doc"].startswith("urn:")]


def test_the_own_site_outranks_inference_which_outranks_a_third_party(hub):
    own, third = "https://site.example/own.ttl", "https://third.example/a.ttl"
    hub.ingest(
        {
            PAGE: SHOWN,
            own: f'<{PAGE}> dc:title "Own" .',
            third: f'<{PAGE}> dc:title "A third" ; dc:creator "Ann Lee" .',
        }
    )
    record = hub.record(PAGE)
    assert (record["title"], record["titleFrom"]) == (["Own"], [own])
    assert (record["byline"], record["creatorFrom"]) == (["Ann Lee"], [third])
    hub.remove(own)
    assert hub.record(PAGE)["title"] == ["Shown"]
    hub.remove(PAGE)
    assert hub.record(PAGE)["title"] == ["A third"]


def test_values_that_are_plainly_not_ones_are_passed_over(hub):
    head = """
        <meta property="og:site_name" content="The Site">
        <meta property="og:title" content="The Site">
        <meta property="article:author" content="https://social.example/ann">
        <meta property="article:published_time" content="0001-01-01T00:00:00Z">
    """
    hub.ingest({PAGE: head + SHOWN})
    record = hub.record(PAGE)
    assert record["title"] == ["Shown"]
    assert not record.keys() & {"creator", "date"}


def test_dates_keep_their_precision_and_their_day(hub):
    hub.ingest(
        {
            "a.ttl": """
            <urn:year> dc:title "y" ; dc:date "2003"^^xsd:gYear .
            <urn:month> dc:title "m" ; dc:date "2003-04" .
            <urn:day> dc:title "d" ; dc:date "2003-04-01T00:30:00+09:00"^^xsd:dateTime .
            <urn:undated> dc:title "u" .
            """
        }
    )
    for name, date in (("year", "2003-01-01"), ("month", "2003-04-01"), ("day", "2003-04-01")):
        record = hub.record(f"urn:{name}")
        assert (record["date"], record["datePrecision"]) == ([date], [name])
    assert docs(hub.saved("documents")) == ["urn:day", "urn:month", "urn:year", "urn:undated"]
    assert docs(hub.saved("documents", from_=2003, to=2003)) == ["urn:day", "urn:month", "urn:year"]
    assert docs(hub.saved("documents", from_="2003-04-02")) == ["urn:month", "urn:year"]
    assert docs(hub.saved("documents", to="2003-03")) == ["urn:year"]
    assert docs(hub.saved("documents", from_=2004)) == []


def test_schema_org_under_http_and_https_gives_one_creator(hub):
    work = '<urn:{0}> <{0}://schema.org/headline> "t" ; <{0}://schema.org/author> "Ann Lee" .'
    hub.ingest({"a.ttl": work.format("http") + work.format("https")})
    assert hub.saved("count-by-creator") == [{"creator": "Ann Lee", "documents": "2"}]


def test_a_name_is_one_creator_in_any_spelling(hub):
    spellings = ["ANN LEE", "Ａｎｎ　Ｌｅｅ", "Lee, Ann", "Ann Lee"]
    hub.ingest(
        {
            f"{n}.ttl": f'<urn:{n}> dc:title "t" ; dc:creator "{name}" .'
            for n, name in enumerate(spellings)
        }
    )
    assert hub.saved("count-by-creator") == [{"creator": "Ann Lee", "documents": "4"}]
    assert len(hub.saved("documents", creator=" ann  lee")) == 4
    assert hub.saved("documents", creator="Ann") == []
    hub.remove("3.ttl", "2.ttl", "1.ttl")
    assert hub.saved("count-by-creator") == [{"creator": "ANN LEE", "documents": "1"}]


@pytest.mark.parametrize(
    "name",
    [
        "Food and Drug Administration",
        "Marks & Spencer",
        "Harbour Works and Water Board",
    ],
)
def test_not_every_comma_or_and_joins_two_creators(name):
    assert clean_names(name) == (name,)


def test_name_keys():
    assert clean_names("山田太郎、佐藤花子") == ("山田太郎", "佐藤花子")
    assert name_key("van der Berg, Jan") == name_key("Jan van der Berg")
    assert name_key("Pat O’Brien") == name_key("Pat O'Brien")
    assert name_key("佐藤 美咲") == name_key("佐藤美咲") == name_key("佐藤, 美咲")
    assert name_key("Acme, Inc.") == name_key("ACME,INC.") != name_key("Inc. Acme")


@pytest.mark.parametrize(
    "creators",
    [
        '"Bo Ito", "Ann Lee", "ann lee"',
        '[ foaf:name "Bo Ito" ], [ foaf:givenName "Ann" ; foaf:familyName "Lee" ]',
        '"Bo Ito; Ann Lee"',
        '"By Bo Ito and Ann Lee"',
        '( "Bo Ito" [ schema:name "Ann Lee" ] )',
        '[ a rdf:Seq ; rdf:_1 "By Bo Ito" ; rdf:_2 "ann@example.org (Ann Lee)" ]',
    ],
)
def test_the_ways_to_give_creators(hub, creators):
    hub.ingest({"a.ttl": f'<urn:a> dc:title "t" ; dcterms:creator {creators} .'})
    assert hub.record("urn:a")["byline"] == ["Bo Ito; Ann Lee"]


def test_another_source_may_name_a_creator(hub):
    hub.ingest({"a.ttl": '<urn:a> dc:title "t" ; dcterms:creator <urn:ann> .'})
    hub.ingest({"people.ttl": '<urn:ann> foaf:name "Ann Lee" .'})
    hub.ingest({"https://third.example/a.ttl": '<urn:ann> foaf:name "A Stranger" .'})
    assert hub.record("urn:a")["byline"] == ["Ann Lee"]
    hub.remove("people.ttl", "https://third.example/a.ttl")
    assert "byline" not in hub.record("urn:a")


def test_a_date_of_change_counts_only_for_lack_of_another(hub):
    hub.ingest({"a.ttl": '<a> dc:title "t" ; dcterms:modified "2010" .'})
    assert hub.record(f"{BASE}a")["year"] == ["2010"]
    hub.ingest({"https://third.example/b.ttl": f'<{BASE}a> dcterms:issued "2012" .'})
    assert hub.record(f"{BASE}a")["year"] == ["2012"]


@pytest.mark.parametrize(
    ("declared", "taken"),
    [
        ("Tides - high and low | The Site", "Tides - high and low"),
        ("The Site｜潮の話", "潮の話"),
        ("Salt &amp; sand &copy", "Salt & sand &copy"),
        ("Untitled Document", None),
    ],
)
def test_declared_titles(declared, taken):
    assert clean_title(declared, {"thesite"}) == taken
