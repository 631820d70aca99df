"""Metadata embedded in an HTML page."""

import html
import io
import re
from collections.abc import Iterator

from pyoxigraph import Quad
from selectolax.lexbor import LexborHTMLParser

from ingest.declaration import Declaration, Statements
from ingest.errors import Unreadable
from ingest.readers.rdf.jsonld import parse_jsonld
from ingest.readers.rdf.meta import read_meta, read_open_graph, read_ordinary_meta
from ingest.readers.rdf.microdata import read_microdata
from ingest.readers.rdf.rdfa import read_rdfa
from ingest.readers.rdf.rdfxml import parse_rdfxml

# A template that escapes the whole block escapes its first quote too.
_ESCAPED_BLOCK = re.compile(r'[^"]*?&(?:quot|#0*34|#x0*22);', re.IGNORECASE)
_SCHEMA = "https://schema.org"  # what a page means when it forgets the context
_RDF_ELEMENT = re.compile(r"<rdf:RDF\b.*?(?:</rdf:RDF\s*>|\Z)", re.DOTALL)


def read_embedded(
    tree: LexborHTMLParser, url: str, base: str, standing: LexborHTMLParser | None = None
) -> tuple[tuple[Declaration, ...], tuple[str, ...]]:
    """One declaration for each syntax that the page uses, and warnings on what was broken.

    RDFa and microdata mark up the text, so they are read from `standing`: the page without what
    is struck out.
    """
    warnings: list[str] = []
    standing = standing or tree
    found = {
        "embedded-jsonld": [*_read_scripts(tree, base, warnings)],
        "rdfa": [*read_open_graph(tree, url), *read_rdfa(standing, base)],
        "microdata": read_microdata(standing, base, warnings),
        "meta": [*read_meta(tree, url, base)],
        "html-meta": [*read_ordinary_meta(tree, url)],
        "comment": [*_read_comments(tree, base, warnings)],
    }
    declarations = (Declaration(name, Statements(quads)) for name, quads in found.items() if quads)
    return (*declarations,), (*dict.fromkeys(warnings),)


def _read_scripts(tree: LexborHTMLParser, base: str, warnings: list[str]) -> Iterator[Quad]:
    for number, script in enumerate(tree.css('script[type*="application/ld+json" i]'), 1):
        block = script.text()
        if _ESCAPED_BLOCK.match(block):
            block = html.unescape(block)
        try:
            yield from list(parse_jsonld(block, base, warnings, _SCHEMA))  # all of it, or none
        except Unreadable as error:
            warnings.append(f"JSON-LD block {number} was not read: {error}")


def _read_comments(tree: LexborHTMLParser, base: str, warnings: list[str]) -> Iterator[Quad]:
    """Trackback and Creative Commons hid RDF/XML from validators in comments."""
    if b"<rdf:RDF" not in tree.raw_html or not tree.root or not tree.root.parent:
        return
    comments = (node for node in tree.root.parent.traverse() if node.is_comment_node)
    for comment in comments:
        for element in _RDF_ELEMENT.findall(comment.comment_content or ""):
            try:
                yield from parse_rdfxml(io.StringIO(element), base)
            except Unreadable as error:
                warnings.append(f"the RDF in a comment was not read: {error}")
