"""HTML and Markdown: one parse, then every reader looks at the same tree and leaves it as it is."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from ingest.aspects.links import read_links
from ingest.content import Content
from ingest.rdf.embedded import read_embedded
from ingest.reading import Format, Reading
from ingest.structure.html import read_html
from ingest.structure.html.parse import parse_html
from ingest.structure.markdown import read_markdown
from ingest.tables.html import read_tables
from ingest.urls import absolute

_HTML_SUFFIXES = {".html", ".htm", ".xhtml", ".shtml"}
_HTML_TYPES = {"text/html", "application/xhtml+xml"}
_HTML_OPENING = re.compile(
    r"(?:\s|<\?xml[^>]*>|<!--.*?-->)*+<(?:!doctype\s+(?:html|netscape)|html|head|body)\b",
    re.IGNORECASE | re.DOTALL,
)


def _is_html(content: Content) -> bool:
    return (
        content.suffix in _HTML_SUFFIXES
        or content.media_type in _HTML_TYPES
        or bool(_HTML_OPENING.match(content.head_text))
    )


def _is_markdown(content: Content) -> bool:
    # A code host serves its rendering of README.md under that name.
    if content.media_type in _HTML_TYPES:
        return False
    return content.suffix in {".md", ".markdown", ".mdown"} or content.media_type == "text/markdown"


def _href(tree: LexborHTMLParser, selector: str, base: str) -> str | None:
    node = tree.css_first(selector)
    return absolute(node.attrs.sget("href"), base) if node else None


def _read_html(content: Content) -> Iterator[Reading]:
    url, tree = content.url, parse_html(content.text)
    base = _href(tree, "base[href]", url) or url
    declarations, warnings = read_embedded(tree, url, base)
    document = read_html(tree, url)
    yield Reading(
        url,
        "html",
        declarations=declarations,
        document=document,
        tables=read_tables(tree),
        links=read_links(tree, url, base, document),
        canonical=_href(tree, "link[rel~=canonical i][href]", base),
        warnings=warnings,
    )


def _read_markdown(content: Content) -> Iterator[Reading]:
    url = content.url
    document, tree = read_markdown(content.text)
    links = read_links(tree, url, url, document)
    yield Reading(url, "markdown", document=document, tables=read_tables(tree), links=links)


HTML = Format("html", _is_html, _read_html)
MARKDOWN = Format("markdown", _is_markdown, _read_markdown)
