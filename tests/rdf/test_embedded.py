"""Metadata inside pages."""

import pytest

from tests.rdf.readings import DC, DCTERMS, NAMESPACES, SCHEMA, SITE, quads, reading, values

PAGE = f"{SITE}/page.html"
BLOCK = '{"@context": "https://schema.org", "@id": "_:b", "name": "Kites; // too,}"}'


def page(*parts):
    return reading("page.html", "<!doctype html>" + "".join(parts))


def script(text):
    return f'<script type="application/ld+json">{text}</script>'


@pytest.mark.parametrize(
    "text",
    [
        BLOCK,
        f"{BLOCK};",
        f"//<![CDATA[\n{BLOCK}\n//]]>",
        f"//<![CDATA[ {BLOCK} //]]>",
        f"/*<![CDATA[*/{BLOCK}/*]]>*/",
        f"<!--{BLOCK}-->",
        f"{BLOCK[:-1]},\n}}",
        BLOCK.replace('"_:b"', "null"),
        BLOCK.replace('"@id": "_:b"', '"id": 7, "@type": null'),
        BLOCK.replace('"https://schema.org"', '{"@import": "https://schema.org"}'),
        BLOCK.replace('"https://schema.org"', '["http://schema.org/", {"@language": "ja_JP"}]'),
    ],
)
def test_json_ld_as_templates_write_it(text):
    result = page(script(text))
    assert (values(result, f"{SCHEMA}name"), result.warnings) == (["Kites; // too,}"], ())


def test_a_broken_block_costs_one_warning():
    result = page(script('{"name": "cut'), script(BLOCK), '<meta name="DC.creator" content="Ann">')
    assert values(result, f"{DC}creator", PAGE) == ["Ann"]
    assert [d.syntax for d in result.declarations] == ["embedded-jsonld", "meta"]
    assert len(result.warnings) == 1


def test_blocks_share_no_blank_node():
    first, second = quads(page(script(BLOCK), script(BLOCK)))
    assert first.subject != second.subject


@pytest.mark.parametrize(
    ("tag", "predicate", "expected"),
    [
        ('name="dc.Title" content=" Box\n kites "', f"{DC}title", ["Box kites"]),
        ('name="DC.Date.Created" content="2003"', f"{DCTERMS}created", ["2003"]),
        ('name="DCTERMS.dateaccepted" content="2003"', f"{DCTERMS}dateAccepted", ["2003"]),
        ('name="DC.Creator.PersonalName" content="Ann"', f"{DC}creator", ["Ann"]),
        ('name="DC.Creator.Address" content="1 Hill Road"', f"{DC}creator", []),
        ('name="DC.title" content=""', f"{DC}title", []),
        (
            'name="citation_authors" content="Lee, A; Ito, B"',
            f"{DCTERMS}creator",
            ["Lee, A", "Ito, B"],
        ),
        ('name="citation_date" content="2003/4/1"', f"{DCTERMS}issued", ["2003-04-01"]),
        ('property="og:title" content="Kites"', "http://ogp.me/ns#title", ["Kites"]),
        ('name="og:title" content="Kites"', "http://ogp.me/ns#title", ["Kites"]),
        ('property="article:author" content="Ann"', "http://ogp.me/ns/article#author", ["Ann"]),
    ],
)
def test_meta_tags_describe_the_page_whatever_its_base(tag, predicate, expected):
    result = page(f'<html prefix="og: https://ogp.me/ns#"><base href="/"><meta {tag}>')
    assert values(result, predicate, PAGE) == expected


def test_rdfa():
    result = page(
        f'<div vocab="{SCHEMA}" typeof="Book" resource="#book"><h1 property="name">Kites</h1>',
        '<p rel="author"><span><a href="/ann">Ann</a></span></div>',
    )
    assert values(result, f"{SCHEMA}name", f"{PAGE}#book") == ["Kites"]
    assert values(result, f"{SCHEMA}author", f"{PAGE}#book") == [f"{SITE}/ann"]


def test_plain_links_are_not_rdfa():
    assert page('<link rel="https://api.example/" href="a"><a rel=me href=b>').declarations == ()


def test_microdata_with_a_cycle():
    result = page(
        f'<div itemscope itemtype="{SCHEMA}Book" itemid="#book"><b itemprop="name">Kites</b>',
        '<p id="ann" itemprop="author" itemscope itemref="bo"><b itemprop="name">Ann</b></div>',
        '<p id="bo" itemprop="knows" itemscope itemref="ann">',
    )
    assert values(result, f"{SCHEMA}name", f"{PAGE}#book") == ["Kites"]
    assert values(result, f"{SCHEMA}name") == ["Kites", "Ann"]


def test_deep_pages_need_no_deep_stack():
    result = page(f'<div itemscope itemtype="{SCHEMA}A" itemprop=a property="dc:a" typeof>' * 1500)
    assert [len(declaration.statements) for declaration in result.declarations] == [1500, 2999]


def test_rdf_in_a_comment():
    rdf = f'<rdf:RDF {NAMESPACES}><rdf:Description about="" dc:title="凧の日記"/></rdf:RDF>'
    result = page(f"<!-- {rdf} --><p>Text<!-- {rdf[:-12]} --><pre>{rdf.replace('<', '&lt;')}</pre>")
    assert values(result, f"{DC}title", PAGE) == ["凧の日記"]
    assert len(result.warnings) == 1


def test_a_language_string_without_a_language_is_plain():
    (quad,) = quads(page('<p property="dc:title" datatype="rdf:langString">Kites'))
    assert str(quad.object) == '"Kites"'
