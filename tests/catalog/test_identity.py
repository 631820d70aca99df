"""Spellings of one address are one document."""

import json

import pytest

from ingest.urls import absolute, address_of, site_of, typed_address

PAGE = "https://site.example/a.html"
READ = "SELECT ?doc { ?doc mh:structure [] }"


def page(title, canonical=None, jsonld=None):
    link = f'<link rel="canonical" href="{canonical}">' if canonical else ""
    data = json.dumps({"@context": "https://schema.org", **(jsonld or {})})
    script = f'<script type="application/ld+json">{data}</script>' if jsonld else ""
    return f"<title>{title}</title>{link}{script}<h1>{title}</h1><p>Some words about the sea.</p>"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("https://site.example/a", "http://WWW.site.example:80/a/"),
        ("https://site.example", "https://site.example/index.html"),
        ("https://site.example/a?id=1", "https://site.example/a?utm_source=x&id=1&fbclid=y"),
        ("https://site.example/a", "https://site.example/a?ref=example.org"),
        ("https://github.com/Owner/Repo", "https://github.com/owner/repo.git"),
        ("https://site.example/海", "https://site.example/%e6%b5%b7"),
        ("https://例え.example/", "https://xn--r8jz45g.example/"),
    ],
)
def test_one_address(one, other):
    assert address_of(one) == address_of(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("https://site.example/a", "https://site.example/A"),
        ("https://site.example/a?id=1", "https://site.example/a?id=2"),
        ("https://site.example/a?ref=main", "https://site.example/a?ref=next"),
        ("https://site.example/a?source=a.pdf", "https://site.example/a?source=b.pdf"),
        ("https://site.example/diary#1", "https://site.example/diary#2"),
        ("https://site.example/a%2Fb", "https://site.example/a/b"),
        ("https://site.example:8080/", "https://site.example/"),
        ("https://github.com/o/r/blob/main/A.md", "https://github.com/o/r/blob/main/a.md"),
    ],
)
def test_two_addresses(one, other):
    assert address_of(one) != address_of(other)


def test_urls_become_valid_iris_without_credentials():
    assert absolute("b c|d?e[]=%#f#g", "http://ann:secret@[::1]/a/") == (
        "http://[::1]/a/b%20c%7Cd?e%5B%5D=%25#f%23g"
    )
    assert absolute("no scheme") is None


def test_an_address_may_be_typed_without_its_scheme():
    assert typed_address(" www.site.example:8080/a b/ ") == address_of(
        "http://site.example:8080/a%20b"
    )
    assert typed_address("urn:isbn:1") == "urn:isbn:1"


def test_on_a_code_host_the_site_is_the_owner():
    assert site_of("https://github.com/Ann/list") == "github.com/ann"
    assert site_of("https://ann.github.io/") != site_of("https://bo.github.io/")


def test_the_fetched_spelling_names_the_record_and_the_others_are_aliases(hub):
    other = "http://www.site.example/a.html?utm_medium=feed"
    hub.ingest({"said.ttl": f'<{other}> dc:title "Said" ; dc:date "2003" .'})
    assert hub.record(other)["title"] == ["Said"]
    hub.ingest({PAGE: page("Read")})
    record = hub.record(PAGE)
    assert (record["title"], record["year"], record["alias"]) == (["Read"], ["2003"], [other])
    assert hub.record(other) == {}


def test_a_canonical_link_joins_pages_only_while_their_titles_agree(hub):
    printed = "https://site.example/print/a.html"
    hub.ingest({PAGE: page("Tides"), printed: page("Tides", canonical=PAGE)})
    assert hub.column(READ) == [PAGE]
    hub.ingest({PAGE: page("Birds")})
    assert hub.column(READ) == [PAGE, printed]


def test_pages_of_one_title_and_two_dates_stay_apart(hub):
    minutes = page("Minutes", canonical="/minutes") + '<meta name="date" content="{}-04-01">'
    hub.ingest({f"https://site.example/{year}.html": minutes.format(year) for year in (2023, 2024)})
    assert len(hub.column(READ)) == 2


def test_a_canonical_link_to_the_home_page_or_another_site_joins_nothing(hub):
    hub.ingest(
        {
            PAGE: page("Tides", canonical="/"),
            "https://copy.example/a.html": page("Tides", canonical=PAGE),
            "said.ttl": '<https://site.example/> dc:title "Home" .',
        }
    )
    assert len(hub.column(READ)) == 2
    assert hub.record("https://site.example/")["title"] == ["Home"]


@pytest.mark.parametrize("id", [{}, {"@id": "#article"}, {"url": "http://site.example/a.html"}])
def test_a_pages_main_work_is_the_page(hub, id):
    cited = {"@type": "Book", "name": "Cited", "author": "Bo Ito"}
    work = {"@type": "Article", "headline": "Declared", "author": "Ann Lee", "citation": cited}
    hub.ingest({PAGE: page("Shown", jsonld=work | id)})
    assert hub.record(PAGE)["byline"] == ["Ann Lee"]
    assert hub.column("SELECT ?t { ?doc mh:title ?t }") == ["Declared"]
    assert hub.column("SELECT ?t { ?doc mh:reference/mh:referenceText ?t }") == ["Bo Ito. Cited"]


def test_the_works_that_a_page_lists_are_documents_of_their_own(hub):
    posts = [
        {"@type": "BlogPosting", "headline": "One", "url": "https://site.example/1"},
        {"@type": "BlogPosting", "headline": "Two"},
        {"@type": "BlogPosting", "headline": "Three"},
    ]
    hub.ingest({PAGE: page("Archive", jsonld={"@graph": posts})})
    assert hub.record(PAGE)["title"] == ["Archive"]
    assert hub.record("https://site.example/1")["title"] == ["One"]
    assert len(hub.column("SELECT ?doc { ?doc a mh:Document }")) == 4


def test_a_work_that_gives_its_url_is_the_document_there_unless_others_give_it_too(hub):
    hub.ingest(
        {
            "a.ttl": f"""
            <{PAGE}#article> schema:headline "Tides" ; schema:mainEntityOfPage <{PAGE}> .
            [] dc:title "Set 1" ; dcat:landingPage <https://site.example/data> .
            [] dc:title "Set 2" ; dcat:landingPage <https://site.example/data> .
            <https://site.example/diary#1> rss:title "Monday" .
            """
        }
    )
    assert hub.record(PAGE)["title"] == ["Tides"]
    assert hub.record("https://site.example/diary#1")["title"] == ["Monday"]
    assert hub.column("SELECT ?t { ?doc mh:title ?t }") == ["Monday", "Set 1", "Set 2", "Tides"]


def test_people_sites_and_untitled_things_get_no_record(hub):
    hub.ingest(
        {
            "a.ttl": """
            <urn:ann> a foaf:Person ; dc:title "Dr" .  <urn:site> a schema:WebSite ; dc:title "S" .
            <urn:thing> schema:name "Thing" .          <urn:untitled> dc:creator "Ann" .
            <urn:book> a schema:Book ; schema:name "B" .
            """
        }
    )
    assert hub.column("SELECT ?doc { ?doc a mh:Document }") == ["urn:book"]
