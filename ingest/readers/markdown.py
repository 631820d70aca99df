"""Markdown, which is rendered and then read as HTML is."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from selectolax.lexbor import LexborHTMLParser

from ingest.content import Content
from ingest.readers.front_matter import split_front_matter
from ingest.readers.html.format import HTML_TYPES
from ingest.readers.html.lines import html_lines
from ingest.readers.html.links import read_links
from ingest.readers.html.parse import parse_html
from ingest.readers.html.tables import read_tables
from ingest.readers.text.lines import with_line_feeds, without_controls
from ingest.reading import Format, Reading
from ingest.structure.analyser import analyse
from ingest.structure.document import Document
from ingest.structure.line import Hints, Line
from ingest.values.text import width

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_UNWRAPPED = 50
_BLOCK_MARKS = re.compile(
    r"^(?:[ \t\xa0\u202f]*+(?:[-*+>]|\d{1,9}[.)]|#{1,6})(?=[ \t\xa0\u202f]))++.", re.MULTILINE
)
_AS_SPACES = str.maketrans("\xa0\u202f", "  ")


def read_markdown(text: str, hints: Hints) -> tuple[Document, LexborHTMLParser]:
    """The document, and its rendering as HTML for the readers of links and tables."""
    markdown = _markdown()
    tokens = markdown.parse(_with_plain_spaces(without_controls(text)))
    for token in tokens:
        _prepare(token)
    tree = parse_html(markdown.renderer.render(tokens, markdown.options, {}))
    return analyse(_numbered_as_written(html_lines(tree)), hints, wrapped=False), tree


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt().enable(["table", "strikethrough"])


def _with_plain_spaces(text: str) -> str:
    """A no-break space, typed or pasted beside the mark of an item or a heading, would undo it."""
    return _BLOCK_MARKS.sub(lambda marks: marks[0].translate(_AS_SPACES), text)


def _prepare(token: "Token") -> None:
    if token.map and token.nesting == 1:
        token.attrSet("data-line", token.map[0] + 1)
    # Short lines, such as a name above a date, were not wrapped but meant to stand apart.
    if token.children and all(width(row) < _UNWRAPPED for row in token.content.split("\n")):
        for child in token.children:
            if child.type == "softbreak":
                child.type = "hardbreak"


def _numbered_as_written(lines: tuple[Line, ...]) -> list[Line]:
    """A line that begins no block of its own is taken to follow the one before."""
    numbered, number = [], 0
    for line in lines:
        written = (line.block.attributes.get("data-line") if line.block else None) or ""
        number = max(number + 1, int(written[:9]) if written.isdecimal() else 0)
        numbered.append(replace(line, number=number))
    return numbered


def _is_markdown(content: Content) -> bool:
    # A code host serves its rendering of README.md under that name.
    if content.media_type in HTML_TYPES:
        return False
    return content.suffix in {".md", ".markdown", ".mdown"} or content.media_type == "text/markdown"


def _read_markdown(content: Content) -> Iterator[Reading]:
    url = content.url
    front, text = split_front_matter(with_line_feeds(content.text), url, pandoc=True)
    document, tree = read_markdown(text, front.hints)
    links = read_links(tree, url, url, document)
    yield Reading(
        url, "markdown", front.declarations, document, tables=read_tables(tree), links=links
    )


MARKDOWN = Format("markdown", _is_markdown, _read_markdown)
