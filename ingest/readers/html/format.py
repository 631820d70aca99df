"""HTML: one parse, then every reader looks at the same tree and leaves it as it is."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from ingest.content import Content
from ingest.readers.front_matter import split_front_matter
from ingest.readers.html.document import read_html
from ingest.readers.html.head import read_head
from ingest.readers.html.links import read_links
from ingest.readers.html.parse import parse_html
from ingest.readers.html.settings import without_struck
from ingest.readers.html.tables import read_tables
from ingest.readers.own_work import OwnWork
from ingest.readers.rdf.embedded import read_embedded
from ingest.readers.text.lines import with_line_feeds
from ingest.reading import Format, Reading
from ingest.urls import absolute, is_web

_HTML_SUFFIXES = {".html", ".htm", ".xhtml", ".shtml"}
HTML_TYPES = {"text/html", "application/xhtml+xml"}
_HTML_OPENING = re.compile(
    r"(?:\s|<\?xml[^>]*>|<!--.*?-->)*+<(?:!doctype\s+(?:html|netscape)|html|head|body)\b",
    re.IGNORECASE | re.DOTALL,
)


def _is_html(content: Content) -> bool:
    return (
        content.suffix in _HTML_SUFFIXES
        or content.media_type in HTML_TYPES
        or bool(_HTML_OPENING.match(content.head_text))
    )


def _href(tree: LexborHTMLParser, selector: str, base: str) -> str | None:
    node = tree.css_first(selector)
    return absolute(node.attrs.sget("href"), base) if node else None


def _read_html(content: Content) -> Iterator[Reading]:
    url = content.url
    front, text = split_front_matter(with_line_feeds(content.text), url)
    tree = parse_html(text)
    base = _href(tree, "base[href]", url) or url
    canonical = _href(tree, "link[rel~=canonical i][href]", base)
    declarations, warnings = read_embedded(tree, url, base, without_struck(tree))
    hints = front.hints
    if not (hints.titles or hints.creators or hints.date):
        hints = read_head(tree, url, canonical, declarations)
    document = read_html(tree, hints)
    home = None if is_web(url) else OwnWork(declarations, url, canonical).address
    yield Reading(
        url,
        "html",
        declarations=front.declarations + declarations,
        document=document,
        tables=read_tables(tree),
        links=read_links(tree, url, base, document, home),
        canonical=canonical,
        warnings=warnings,
    )


HTML = Format("html", _is_html, _read_html)
