"""RDF/XML: by Oxigraph, and by the slower rdflib where Oxigraph refuses."""

from collections.abc import Iterator
from typing import IO

from pyoxigraph import RdfFormat, parse

from ingest.content import Content
from ingest.declaration import Declaration, Statements
from ingest.errors import Unreadable
from ingest.readers.rdf.feeds import read_feed
from ingest.readers.rdf.streams import is_large, open_text
from ingest.readers.rdf.terms import RDF, RSS
from ingest.readers.rdf.xml import check_form, rewind, root_of
from ingest.reading import Reading


def looks_like_rdfxml(content: Content) -> bool:
    root = root_of(content.head_text)
    if not root or RDF not in root.namespaces:
        return False
    if (root.namespace, root.name) == (RDF, "RDF"):
        return True
    # A lone node may stand without rdf:RDF, as in DOAP files. SVG, XSLT and OWL/XML declare the
    # namespace too, but their roots are not named like a class, or have plain attributes.
    qualified = all(" " in attribute for attribute in root.attributes)
    return bool(root.namespace) and root.name[0].isupper() and qualified


def read_rdfxml(content: Content) -> Iterator[Reading]:
    try:
        with open_text(content) as text:
            statements = parse_rdfxml(text, content.url)
    except Unreadable as error:
        # Much RSS 1.0 was never valid RDF, and feed readers take it all the same.
        root = root_of(content.head_text)
        if not root or RSS not in root.namespaces or is_large(content):
            raise
        yield from read_feed(content, fault=error)
    else:
        yield Reading(content.url, "rdfxml", (Declaration("rdfxml", statements),))


def parse_rdfxml(text: IO[str], base: str) -> Statements:
    check_form(text)
    try:
        quads = parse(rewind(text), RdfFormat.RDF_XML, base_iri=base, rename_blank_nodes=True)
        return Statements(quads)
    except SyntaxError:
        from ingest.readers.rdf.old_rdfxml import parse_old_rdfxml

        return Statements(parse_old_rdfxml(text, base))
