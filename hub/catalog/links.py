"""A link collection's entries as triples."""

from collections.abc import Iterator

from pyoxigraph import Literal, NamedNode

from hub.catalog.terms import Statement, mint
from hub.vocabulary import MH
from ingest.aspects.link import Links
from ingest.urls import site_of


def describe_links(url: str, links: Links) -> Iterator[Statement]:
    """The object of each mh:target gets a record."""
    for number, link in enumerate(links.links if links.is_collection else (), 1):
        if site_of(link.url) != site_of(url):
            entry = mint("link", url, number)
            yield entry, MH.collection, NamedNode(url)
            yield entry, MH.target, NamedNode(link.url)
            yield entry, MH.linkText, Literal(link.text)
            for heading in link.headings[:1]:
                yield entry, MH.heading, Literal(heading)
