"""RDF files as they are published."""

import gzip

import pytest

from ingest.errors import Unreadable
from ingest.readers.formats import read, recognise
from ingest.readers.rdf.formats import RDF_FORMATS
from tests.rdf.readings import DC, NAMESPACES, RSS, SCHEMA, SITE, content, quads, reading, values

TITLE = f"{DC}title"


def rdfxml(body, declaration=""):
    return f"{declaration}<rdf:RDF {NAMESPACES}>\n{body}\n</rdf:RDF>\n"


NODE = '<rdf:Description rdf:about="urn:a"><dc:title>髙橋①の会議です</dc:title></rdf:Description>'
SAMPLES = {
    "ntriples": f'<urn:a> <{TITLE}> "髙橋①の会議です" .\n',
    "nquads": f'<urn:a> <{TITLE}> "髙橋①の会議です" <urn:g> .\n',
    "turtle": f'# Notes\n@prefix dc: <{DC}> .\n<urn:a> dc:title "髙橋①の会議です" .\n',
    "trig": f'PREFIX dc: <{DC}>\n<urn:g> {{ <urn:a> dc:title "髙橋①の会議です" }}\n',
    "n3": f'@prefix : <{DC}>. {{?x :a 1}} => {{?x :b 2}}.\n<urn:a> :title "髙橋①の会議です" .',
    "rdfxml": rdfxml(NODE),
    "jsonld": f'{{"@id": "urn:a", "{TITLE}": "髙橋①の会議です"}}',
}
SAVED = {
    "plain": str.encode,
    "gzip": lambda text: gzip.compress(text.encode()),
    "bom and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("syntax", SAMPLES)
def test_every_syntax_is_recognised_by_content(syntax, saved):
    result = reading("data", SAVED[saved](SAMPLES[syntax]), "text/plain")
    assert (result.format, values(result, TITLE, "urn:a")) == (syntax, ["髙橋①の会議です"])


@pytest.mark.parametrize("syntax", SAMPLES)
@pytest.mark.parametrize("name", ["wrong.rdf", "wrong.ttl", "wrong.jsonld", "wrong.html"])
def test_content_wins_over_the_name(syntax, name):
    assert values(reading(name, SAMPLES[syntax]), TITLE) == ["髙橋①の会議です"]


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("gone.rdf", "<!doctype html><title>Not found</title>"),
        ("gone.ttl", "<html><body>Not found</body></html>"),
        ("a.md", "# Title\n\n[a link](http://a.example/)\n"),
        ("a.md", "# Only a heading\n"),
        ("a.txt", "<http://a.example/> is where we live.\n"),
        ("a.txt", "Base camp is at noon.\n"),
        ("a.rq", f"PREFIX dc: <{DC}>\nSELECT * {{ ?s dc:title ?t }}"),
        ("a.xml", "<project><name>a</name></project>"),
        ("a.svg", f'<svg xmlns="http://www.w3.org/2000/svg" {NAMESPACES}><rdf:RDF/></svg>'),
        ("a.owl", f'<Ontology xmlns="urn:owl#" {NAMESPACES} ontologyIRI="urn:o"/>'),
        ("a.json", '{"name": "a"}'),
    ],
)
def test_other_content_is_not_claimed(name, body):
    assert recognise(content(name, body)) not in RDF_FORMATS


def test_json_that_only_mentions_a_keyword_is_skipped():
    assert list(read(content("a.json", '{"rows": [{"@graph": "pie"}]}'))) == []


@pytest.mark.parametrize(
    ("name", "body", "message"),
    [
        ("a.ttl", "<urn:a> <urn:p> 1 .\n<urn:a> dc:title 2 .", "line 2: .*dc:"),
        ("a.ttl", '<urn:a> <urn:p> 1 .\n<urn:a> <urn:p> "cut', "line 2: "),
        ("a.rdf", rdfxml(NODE).removesuffix("</rdf:RDF>\n"), "line 3: the XML ends before"),
        ("a.rdf", rdfxml("<dc:a>R&D</dc:a>", "\n<?xml version='1.0'?>\n"), "line 4: not well"),
        ("a.rdf", rdfxml("<dc:A><dc:p><dc:B/><dc:C/></dc:p></dc:A>"), "line 2: "),
        ("a.rdf", "<?xml version='1.0'?>\n<rdf:RD", "line 2: "),
        ("a.jsonld", '{"@id": "urn:a",\n"urn:p": ', "line 2: "),
        ("a.jsonld", '{"@id": "urn:a", "urn:p": ' + "[" * 100_000, "nested too deeply"),
    ],
    ids=range(8),
)
def test_a_broken_file_names_the_line_and_the_cause(name, body, message):
    with pytest.raises(Unreadable, match=message):
        reading(name, body)


def test_declared_shift_jis():
    body = rdfxml(NODE, '<?xml version="1.0" encoding="Shift_JIS"?>').encode("cp932")
    assert values(reading("a.rdf", body), TITLE) == ["髙橋①の会議です"]


def test_old_rdfxml_keeps_its_order_and_its_values():
    items = "".join(f'<rdf:li resource="p {n}.html"/>' for n in range(30))
    date = (
        '<dc:date rdf:datatype="http://www.w3.org/2001/XMLSchema#date">2003-04-01+09:00</dc:date>'
    )
    body = rdfxml(
        f'<rdf:Seq about="" xml:lang="ja_JP">{items}<dc:title>題</dc:title>{date}</rdf:Seq>'
    )
    _, *members, title, date = quads(reading("a.rdf", body))
    assert [quad.object.value for quad in members] == [f"{SITE}/p%20{n}.html" for n in range(30)]
    assert (title.subject.value, title.object.language) == (f"{SITE}/a.rdf", "ja-jp")
    assert date.object.value == "2003-04-01+09:00"


def test_a_lone_node_needs_no_rdf_element():
    body = f'<Project xmlns="urn:doap#" {NAMESPACES}><dc:title>Kite</dc:title></Project>'
    assert values(reading("doap.xml", body), TITLE) == ["Kite"]


def test_rss_1_that_is_not_well_formed_is_read_as_a_feed():
    item = f'<item rdf:about="{SITE}/1"><title>R & D</title><link>{SITE}/1</link></item>'
    result = reading("a.rdf", f'<rdf:RDF {NAMESPACES} xmlns="{RSS}"><channel/>{item}</rdf:RDF>')
    assert values(result, f"{RSS}title", f"{SITE}/1") == ["R & D"]
    assert len(result.warnings) == 1


def test_entities_read_no_file(tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    doctype = f"<!DOCTYPE rdf:RDF [<!ENTITY own 'Kite'><!ENTITY e SYSTEM '{secret.as_uri()}'>]>"
    body = rdfxml("<rdf:Description><dc:title>&own;&e;</dc:title></rdf:Description>", doctype)
    assert values(reading("a.rdf", body), TITLE) == ["Kite"]


def test_entities_that_expand_without_end_are_refused():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    doctype = f'<!DOCTYPE rdf:RDF [<!ENTITY e0 "ha">{entities}]>'
    with pytest.raises(Unreadable, match="amplification"):
        reading("a.rdf", rdfxml("<dc:A><dc:title>&e9;</dc:title></dc:A>", doctype))


def test_an_iri_with_a_space_is_mended():
    result = reading("a.ttl", "<urn:a> <urn:p> <my file.pdf> .")
    assert values(result, "urn:p") == [f"{SITE}/my%20file.pdf"]
    assert "line 1" in result.warnings[0]


def test_n3_formulas_are_not_asserted():
    result = reading("a.n3", "<urn:ann> <urn:denies> { <urn:a> <urn:p> 1 } .")
    assert [quad.predicate.value for quad in quads(result)] == ["urn:denies"]


def test_graph_names_are_kept():
    assert quads(reading("a.trig", SAMPLES["trig"]))[0].graph_name.value == "urn:g"


@pytest.mark.parametrize(
    ("opening", "statement", "closing"),
    [
        ("\ufeff", f'<urn:a> <{TITLE}> "TEXT" .\n', ""),
        (
            f'\ufeff<?xml version="1.0"?><rdf:RDF {NAMESPACES}>',
            '<dc:A dc:title="TEXT"/>',
            "</rdf:RDF>",
        ),
        ("[", f'{{"@id": "urn:a", "{TITLE}": "TEXT"}},', "{}]"),
    ],
    ids=["turtle", "rdfxml", "jsonld"],
)
def test_a_large_file_is_never_held_whole(opening, statement, closing):
    large = content("big", opening + statement.replace("TEXT", "語" * 1000) * 1500 + closing)
    (result,) = read(large)
    assert values(result, TITLE) == ["語" * 1000] * 1500
    assert "data" not in vars(large)


def test_schema_org_is_bundled():
    body = """{"@context": "https://schema.org", "type": "Book", "id": "my book",
        "url": "/b", "datePublished": "2003", "dct:title": "Kites"}"""
    result = reading("a.jsonld", body)
    assert values(result, f"{SCHEMA}url", f"{SITE}/my%20book") == [f"{SITE}/b"]
    assert values(result, "http://purl.org/dc/terms/title") == ["Kites"]
    assert any(str(quad.object) == f'"2003"^^<{SCHEMA}Date>' for quad in quads(result))


def test_an_unknown_context_is_a_named_warning():
    result = reading("a.json", f'{{"@context": "{SITE}/terms", "@type": "Kite", "name": "a"}}')
    assert quads(result) == []
    assert f"{SITE}/terms" in result.warnings[0]
