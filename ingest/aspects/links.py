"""Reading a page's links and their headings."""

from selectolax.lexbor import LexborHTMLParser

from ingest.aspects.link import Link, Links
from ingest.structure.document import Document
from ingest.urls import absolute, is_web, site_of, without_fragment


def read_links(tree: LexborHTMLParser, url: str, base: str, document: Document) -> Links:
    links: list[Link] = []
    headings: tuple[str, ...] = ()
    for node in tree.css("h1, h2, h3, a[href]"):
        if node.tag != "a":
            headings = (node.text().strip(),)
        elif (target := absolute(node.attrs.sget("href"), base)) and is_web(target):
            links.append(Link(without_fragment(target), node.text().strip(), headings))
    external = sum(site_of(link.url) != site_of(url) for link in links)
    return Links(tuple(links), is_collection=external >= max(5, len(links) / 2))
