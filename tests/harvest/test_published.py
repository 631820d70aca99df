"""RDF as servers publish it, all the way into records."""

import pytest

from tests.harvest.sites import Reply, page, redirect, turtle
from tests.rdf.readings import NAMESPACES, RSS

BLOCK = '{"@context": "https://schema.org", "@type": "Article", "author": {"name": "Ann"}}'
RSS_1 = f"""<rdf:RDF {NAMESPACES} xmlns="{RSS}">
    <channel rdf:about=""><items><rdf:Seq><rdf:li resource="p.html"/></rdf:Seq></items></channel>
    <item rdf:about="p.html"><title>髙橋①</title></item></rdf:RDF>"""
RSS_2 = "<rss><channel><item><title>髙橋①</title><link>p.html</link></item></channel></rss>"


def script(text):
    return f'<script type="application/ld+json">{text}</script>'


@pytest.mark.parametrize(
    ("head", "warnings"),
    [
        (script(BLOCK), 0),
        (script(f"{BLOCK};"), 0),
        (script(f"//<![CDATA[\n{BLOCK}\n//]]>"), 0),
        (script('{"name": ') + '<meta name="DC.creator" content="Ann">', 1),
        (script(BLOCK.replace('"https://schema.org"', '["https://schema.org", "/context"]')), 1),
    ],
    ids=["plain", "semicolon", "cdata", "broken", "remote context"],
)
def test_embedded_metadata(serve, crawl, hub, head, warnings):
    site = serve({"/": page("Kites", head=head)})
    crawl(site, guess=False)
    assert [row["creators"] for row in hub.saved("documents")] == ["Ann"]
    assert len(hub.saved("warnings")) == warnings
    assert site.paths == ["/robots.txt", "/"]


@pytest.mark.parametrize(
    "reply",
    [
        Reply(f'<?xml version="1.0" encoding="Shift_JIS"?>{RSS_1}'.encode("cp932")),
        Reply(RSS_2),
        Reply(RSS_1, headers={"Content-Type": "text/plain"}),
    ],
    ids=["shift_jis", "rss 2.0", "text/plain"],
)
def test_items_become_documents(serve, crawl, hub, reply):
    site = serve({"/": page("Kite club"), "/index.rdf": reply})
    crawl(site)
    assert hub.record(f"{site.url}/p.html")["title"] == ["髙橋①"]


def test_the_base_is_the_end_of_the_redirects(serve, crawl, hub):
    site = serve({"/old": redirect("/new/m.ttl"), "/new/m.ttl": turtle("Kites", "p.html")})
    crawl(site, "/old", guess=False)
    assert hub.column("SELECT ?s { ?s dcterms:title 'Kites' }") == [f"{site.url}/new/p.html"]


def test_a_moved_page_is_an_alias_for_as_long_as_it_is_moved(serve, crawl, hub):
    site = serve(
        {"/": page("Kite club", "new", "old"), "/new": page("New"), "/old": redirect("/new")}
    )
    crawl(site, guess=False)
    assert hub.record(f"{site.url}/new")["alias"] == [f"{site.url}/old"]
    site.routes["/old"] = page("Back again")
    crawl(site, guess=False)
    assert "alias" not in hub.record(f"{site.url}/new")
    assert hub.record(f"{site.url}/old")["title"] == ["Back again"]
