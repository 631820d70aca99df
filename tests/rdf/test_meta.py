"""Citation tags and ordinary meta names."""

import pytest

from ingest.harvest.lead import Expect
from ingest.harvest.survey import survey
from ingest.readers.rdf.terms import BIBO, PRISM, XHV
from tests.rdf.readings import DC, DCTERMS, SITE, content, reading, values


def declared(tags, predicate):
    head = "".join(f'<meta name="{name}" content="{value}">' for name, value in tags.items())
    return values(reading("a.html", head), predicate, f"{SITE}/a.html")


@pytest.mark.parametrize(
    ("tags", "predicate", "expected"),
    [
        (
            {"Description": "Snails", "twitter:description": "Snails"},
            f"{XHV}description",
            ["Snails"],
        ),
        ({"keywords": "tides, sea"}, f"{XHV}keywords", ["tides, sea"]),
        ({"parsely-author": "Ann Lee"}, f"{XHV}author", ["Ann Lee"]),
        ({"twitter:title": "Tides"}, f"{XHV}title", ["Tides"]),
        ({"bepress_citation_date": "2021/3/4"}, f"{DCTERMS}issued", ["2021-03-04"]),
        ({"eprints.publication": "Shore Notes"}, f"{DCTERMS}isPartOf", ["Shore Notes"]),
        ({"eprints.number": "4"}, f"{BIBO}issue", ["4"]),
        (
            {"eprints.creators_name": "Lee, A", "citation_author": "Lee"},
            f"{DCTERMS}creator",
            ["Lee"],
        ),
        ({"citation_cover_date": "2021/3"}, f"{PRISM}coverDate", ["2021-03"]),
        ({"citation_online_date": "2021"}, f"{DCTERMS}available", ["2021"]),
        ({"citation_arxiv_id": "1907.00010"}, f"{DCTERMS}identifier", ["arXiv:1907.00010"]),
        ({"citation_book_title": "Shores"}, f"{DCTERMS}isPartOf", ["Shores"]),
        ({"citation_conference_title": "Shores"}, f"{DCTERMS}type", ["article"]),
        ({"citation_technical_report_number": "7"}, f"{DCTERMS}type", ["report"]),
        (
            {
                "bepress_citation_journal_title": "Theses",
                "bepress_citation_dissertation_name": "MA",
            },
            f"{DCTERMS}type",
            ["thesis"],
        ),
        ({"PRISM.startingpage": "12"}, f"{PRISM}startingPage", ["12"]),
    ],
)
def test_names(tags, predicate, expected):
    assert declared(tags, predicate) == expected


@pytest.mark.parametrize(
    ("scheme", "written", "expected"),
    [
        ("DOI", "10.1000/x", "doi:10.1000/x"),
        ("DOI", "doi:10.1000/x", "doi:10.1000/x"),
        ("ISBN", "0000000000", "isbn:0000000000"),
        ("local", "0000000000", "0000000000"),
    ],
)
def test_a_scheme_labels_an_identifier(scheme, written, expected):
    result = reading("a.html", f'<meta name="DC.Identifier" scheme="{scheme}" content="{written}">')
    assert values(result, f"{DC}identifier") == [expected]


def test_a_tag_inside_an_item_is_not_the_pages():
    tag = '<meta itemprop="datePublished" content="{}">'
    result = reading("a.html", f"{tag.format(2021)}<div itemscope>{tag.format(1999)}</div>")
    assert values(result, f"{XHV}date") == ["2021"]


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.html", '<meta name="author" content="Ann Lee">'), ("a.md", "---\ntitle: Tides\n---\n")],
)
def test_a_harvest_keeps_the_ordinary_and_counts_no_find(name, text):
    visit, (kept,) = survey(content(name, text), Expect.PAGE)
    assert kept.declarations
    assert (visit.finds, visit.pointers) == ((), ())
