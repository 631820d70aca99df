"""The structure of a Markdown document."""

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from ingest.structure.document import Document
from ingest.structure.html import read_html


def read_markdown(text: str) -> tuple[Document, LexborHTMLParser]:
    """The document, and its rendering as HTML for the readers of links and tables."""
    tree = LexborHTMLParser(MarkdownIt().enable("table").render(text))
    return read_html(tree, ""), tree
