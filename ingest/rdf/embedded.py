"""Metadata embedded in an HTML page."""

from pyoxigraph import Quad, RdfFormat, parse
from selectolax.lexbor import LexborHTMLParser

from ingest.rdf.declaration import Declaration, Statements


def read_embedded(
    tree: LexborHTMLParser, url: str, base: str
) -> tuple[tuple[Declaration, ...], tuple[str, ...]]:
    """One declaration for each syntax that the page uses, and warnings on what was broken."""
    quads: list[Quad] = []
    warnings = []
    for script in tree.css('script[type="application/ld+json"]'):
        try:
            block = parse(script.text(), RdfFormat.JSON_LD, base_iri=base, rename_blank_nodes=True)
            quads += list(block)
        except SyntaxError as error:
            warnings.append(f"a JSON-LD block was not read: {error.msg}")
    return (Declaration("embedded-jsonld", Statements(quads)),) if quads else (), tuple(warnings)
