"""What a page declares of its own work serves where its text is mute."""

import json

import pytest

from hub.catalog.alone import record_alone
from tests.structure.documents import document, front, readings

P = "<p>The tide turns twice a day, and the ferry has to wait for it whenever the wind is west.</p>"
PAGE = "https://example.org/a.html"
THREE = ["Zoe Young", "Mia Novak", "Ann Lee"]
OWN = {"@type": "Article", "headline": "Tides", "author": "Ann Lee", "datePublished": "2021"}
OTHER = {"@type": "Article", "headline": "Kites", "author": "Tom Miller", "datePublished": "1999"}


def page(*head, body=P):
    return document(f"<html><head>{''.join(head)}</head><body>{body}</body></html>", "a.html")


def record(*head, body=P):
    """Title, creators and date, as the hub has them."""
    html = f"<html><head>{''.join(head)}</head><body>{body}</body></html>"
    fields = record_alone(readings(html, "a.html")[0])
    return tuple("; ".join(fields[name]) for name in ("title", "creators", "date"))


def meta(name, content):
    return f'<meta name="{name}" content="{content}">'


def json_ld(*nodes, quote='"'):
    block = json.dumps({"@context": "https://schema.org", "@graph": nodes}).replace('"', quote)
    return f'<script type="application/ld+json">{block}</script>'


def person(name):
    return {"@type": "Person", "name": name}


@pytest.mark.parametrize(
    "head",
    [
        "".join(meta("citation_author", name) for name in THREE),
        "".join(meta("bepress_citation_author", name) for name in THREE),
        "".join(meta("eprints.creators_name", name) for name in THREE),
        "".join(meta("author", name) for name in THREE),
        json_ld(OWN | {"author": THREE}),
        json_ld(OWN | {"author": [*map(person, THREE)]}),
        json_ld(OWN | {"author": {"@list": [*map(person, THREE)]}}),
    ],
)
def test_creators_keep_their_order(head):
    assert front(page(head))[1] == THREE


@pytest.mark.parametrize(
    ("head", "name"),
    [
        (meta("dc.creator", "Ann Lee, Staff Writer"), "Ann Lee"),
        (meta("dc.creator", "Dr. Ann Lee"), "Ann Lee"),
        (meta("byl", "By Ann Lee"), "Ann Lee"),
        (meta("author", "Food and Agriculture Organization"), "Food and Agriculture Organization"),
        (meta("citation_author", "Ortega Salinas, Maria Elena"), "Maria Elena Ortega Salinas"),
        (json_ld(OWN | {"author": {"givenName": "Ann", "familyName": "Lee"}}), "Ann Lee"),
        (json_ld(OWN | {"author": {"@type": "Role", "author": person("Ann Lee")}}), "Ann Lee"),
        (json_ld(OWN | {"author": {"@id": "#a"}}, {"@id": "#a", "name": "Ann Lee"}), "Ann Lee"),
    ],
)
def test_one_creator(head, name):
    assert front(page(head))[1] == [name]


def test_a_role_that_holds_itself_names_nobody():
    role = {"@id": "#r", "@type": "Role", "author": {"@id": "#r"}}
    assert front(page(json_ld(OWN | {"author": role})))[:2] == ("Tides", [])


def test_microdata_serves_after_the_head():
    body = f'<div itemscope itemtype="https://schema.org/Article">{P}'
    body += '<meta itemprop="author" content="Tom Miller"></div>'
    assert record(body=body)[1] == "Tom Miller"
    body = body.replace("</div>", '<meta itemprop="headline" content="Tides"></div>')
    assert front(page(body=body))[1] == ["Tom Miller"]
    assert front(page(meta("dc.creator", "Ann Lee"), body=body))[1] == ["Ann Lee"]


def test_the_site_is_taken_off_a_declared_title():
    head = meta("og:title", "Tide pools / Shore Notes"), meta("og:site_name", "Shore Notes")
    assert page(*head).title.value == "Tide pools"


@pytest.mark.parametrize(
    ("tags", "date"),
    [
        ({"PRISM.publicationDate": "2021-03-04"}, "2021-03-04"),
        ({"citation_online_date": "2021/03/04"}, "2021-03-04"),
        ({"bepress_citation_date": "2021"}, "2021"),
        ({"citation_date": "2021", "citation_online_date": "2021/03/04"}, "2021-03-04"),
        ({"citation_online_date": "2020/12/30", "citation_date": "2021"}, "2021"),
        ({"citation_date": "2021", "dcterms.modified": "2021-11-05"}, "2021"),
        ({"date": "2024-01-02", "pubdate": "2021-03-04"}, "2021-03-04"),
        ({"dc.date": "2003-00-00"}, "2003"),
        ({"dc.date": "1998/2003"}, "1998"),
    ],
)
def test_dates(tags, date):
    assert page(*(meta(*tag) for tag in tags.items())).date.value == date


def test_the_day_of_a_change_yields_to_a_printed_date():
    head = meta("dcterms.modified", "2024-01-02")
    assert record(head)[2] == "2024-01-02"
    assert record(head, body=f"<h1>Tides</h1><p>Published: 4 March 2021</p>{P}")[2] == "2021-03-04"


def test_languages():
    japanese = "<p>渡船は潮が満ちるのを待ってから、島に向かって出発します。</p>"
    assert document(f'<html lang="en">{japanese}', "a.html").language == "ja"
    assert page(meta("dc.language", "jpn"), body="<p>渡船時刻表</p>").language == "ja"


@pytest.mark.parametrize("kind", ["Poster", "ShortStory", "Dataset", "MedicalWebPage"])
def test_any_kind_of_work_can_be_the_page(kind):
    assert front(page(json_ld(OWN | {"@type": kind}))) == ("Tides", ["Ann Lee"], "2021", [])


@pytest.mark.parametrize(
    "head",
    [
        json_ld(OWN, quote="&quot;"),
        json_ld(OWN, quote="&#034;"),
        json_ld(OTHER | {"@id": "#cited"}, OWN | {"citation": {"@id": "#cited"}}),
        json_ld(OTHER | {"url": "https://example.org/kites"}, OWN),
        json_ld(OTHER, OWN | {"mainEntityOfPage": PAGE}),
        json_ld(OTHER, OWN) + "<title>Tides</title>",
        json_ld(OWN | {"url": "https://purl.example/tides"}) + "<title>Tides</title>",
        json_ld(OTHER | {"@type": "WebSite"}, OTHER | {"@type": "Comment"}, OWN),
        json_ld({"@type": "WebPage", "datePublished": "2024", "mainEntity": OWN}),
    ],
)
def test_the_record_is_that_of_the_pages_own_work(head):
    assert record(head) == ("Tides", "Ann Lee", "2021")


@pytest.mark.parametrize(
    "thing",
    [
        {"@type": "Review", "author": "Tom Miller", "datePublished": "1999"},
        {"@type": "Dentist", "name": "Quay Dental", "dateCreated": "1999"},
    ],
)
def test_what_only_stands_on_a_page_gives_it_no_creator_or_date(thing):
    assert record("<title>Blue kettle</title>", json_ld(thing)) == ("Blue kettle", "", "")


@pytest.mark.parametrize(
    "head",
    [
        json_ld(OWN, OTHER),
        json_ld(OTHER | {"@id": "#kites", "url": "/kites"}),
        json_ld({"@type": "ItemList", "itemListElement": [{"@type": "ListItem", "item": OTHER}]}),
        json_ld({"@type": "CollectionPage", "hasPart": OTHER}),
        json_ld({"@type": "WebPage", "@id": PAGE, "citation": OTHER}),
    ],
)
def test_listed_works_give_no_hints(head):
    assert front(page("<title>Reading list</title>", head)) == ("Reading list", [], None, [])
