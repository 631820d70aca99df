"""References meet the works that they name, in any order, and no others."""

from itertools import permutations

import pytest

from tests.support.hubs import BASE

TITLE = "Tides of the northern estuaries"
TIDES = f"Lee, A. (2003). {TITLE}. Port Review, 7."


def work(iri="urn:tides", title=TITLE, creator="Ann Lee", year="2003", more=""):
    return f'<{iri}> dc:title "{title}" ; dc:creator "{creator}" ; dc:date "{year}" {more} .\n'


def paper(*references):
    listed = "".join(f"1. {each}\n" for each in references)
    return f"# Ferries in winter\n\nThey wait for the tide.\n\n## References\n\n{listed}"


def cited(hub, doc=BASE + "p.md"):
    """By the query `references`, which `cited-by` must bear out."""
    found = [row["cited"] for row in hub.saved("references", doc=doc) if row["cited"]]
    for each in hub.column("SELECT ?doc { ?doc a mh:Document }"):
        assert (doc in [row["citing"] for row in hub.saved("cited-by", doc=each)]) == (
            each in found
        )
    return found


@pytest.mark.parametrize("order", list(permutations(["p.md", "w.ttl"])))
def test_a_link_comes_and_goes_with_its_ends(hub, order):
    files = {"p.md": paper("Young, Z. (1999). Ropes. Quay Press.", TIDES), "w.ttl": work()}
    for name in order:
        hub.ingest({name: files[name]})
    assert cited(hub) == ["urn:tides"]
    assert hub.titles() == ["Ferries in winter", TITLE]
    assert (
        hub.column("SELECT ?b { ?a mh:reference/mh:citedKey/^mh:citationKey ?b }")[0] == "urn:tides"
    )
    hub.remove("w.ttl")
    assert [row["cited"] for row in hub.saved("references", doc=BASE + "p.md")] == ["", ""]
    hub.remove("p.md")
    assert not hub.quads()


DOI = '; dc:identifier "doi:10.1000/a"'
PAGE = "https://port.example/tides"


@pytest.mark.parametrize(
    ("works", "reference", "found"),
    [
        (work(more=DOI), "Lee 2003, https://doi.org/10.1000/A.", ["urn:tides"]),
        (work(PAGE), "[Lee's paper](http://www.port.example/tides/#top)", [PAGE]),
        (work(year="2002"), TIDES, ["urn:tides"]),
        (work(title="Tides"), "Lee, A. (2003). Tides. Quay Press.", ["urn:tides"]),
        (work(title="Tides"), "Lee, A. (1990). Tides. Quay Press.", []),
        (work(title="Introduction"), "Lee, A. (2003). Introduction. Port Review.", []),
        (work(title="Annual report of the port"), "Lee, A. (2002). Annual report of the port.", []),
        (work() + work("urn:b", creator="Zoe Young"), TIDES, ["urn:tides"]),
        (work() + work("urn:b", year="2009"), TIDES, ["urn:tides"]),
        (work(year="2001") + work("urn:b", year="2009"), TIDES, []),
        (work(more=DOI), f"{TIDES} doi:10.1000/b", []),
        (f'<urn:tides> dc:title "{TITLE}" .', TIDES, ["urn:tides"]),
        (work() + f'<urn:b> dc:title "{TITLE}" .', TIDES, ["urn:tides"]),
        (work("https://port.example/", "Port"), f"{TIDES} https://port.example/", []),
        (work(), f"Young, Z. (1999). Ropes. {BASE}p.md", []),
    ],
)
def test_what_a_reference_names(hub, works, reference, found):
    hub.ingest({"w.ttl": works, "p.md": paper(reference)})
    assert cited(hub) == found


@pytest.mark.parametrize(
    "citation",
    [
        "dcterms:references <urn:tides>",
        "dcterms:references <https://doi.org/10.1000/a>",
        f'schema:citation "{TIDES}"',
        f'schema:citation [ a schema:Article ; schema:name "{TITLE}" ; schema:author "Ann Lee" ]',
    ],
)
def test_a_declared_citation_counts_and_makes_no_record(hub, citation):
    hub.ingest({"w.ttl": work(more=DOI)})
    before = hub.quads()
    hub.ingest({"p.ttl": f'<urn:p> dc:title "Ferries" ; {citation} .'})
    assert cited(hub, "urn:p") == ["urn:tides"]
    assert hub.titles() == ["Ferries", TITLE]
    hub.remove("p.ttl")
    assert hub.quads() == before


def test_a_list_that_is_both_declared_and_printed_is_given_once(hub):
    tag = (
        f'<meta name="citation_reference" content="citation_title={TITLE}; citation_author=A Lee">'
    )
    hub.ingest({"w.ttl": work(), "p.html": f"{tag}<h1>Ferries</h1><h2>References</h2><p>{TIDES}"})
    assert cited(hub, BASE + "p.html") == ["urn:tides"]
