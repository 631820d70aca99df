"""The structure of an HTML page."""

from selectolax.lexbor import LexborHTMLParser

from ingest.structure.document import Division, Document, Inferred


def read_html(tree: LexborHTMLParser, url: str) -> Document:
    title = tree.css_first("h1") or tree.css_first("title")
    return Document(
        title=Inferred(title.text().strip(), (str(title.tag),)) if title else None,
        divisions=tuple(Division("section", node.text().strip()) for node in tree.css("h2")),
    )
