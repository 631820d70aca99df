"""A book as one document: the lines and tables of its chapters, in the order of its spine."""

import re
from dataclasses import replace

from selectolax.lexbor import LexborHTMLParser

from ingest.content import Content
from ingest.decoding import decode
from ingest.errors import Unreadable
from ingest.readers.epub.book import Book
from ingest.readers.epub.contents import at_their_depths
from ingest.readers.epub.metadata import declared
from ingest.readers.hints import hints_from
from ingest.readers.html.lines import html_lines
from ingest.readers.html.parse import parse_html
from ingest.readers.html.tables import read_tables
from ingest.readers.own_work import OwnWork
from ingest.reading import Reading
from ingest.structure.analyser import analyse
from ingest.structure.document import Inferred
from ingest.structure.line import Line
from ingest.tables.table import Table

# To an HTML parser <title/> and <script/> only open, and swallow the chapter.
_SELF_CLOSED = re.compile(r"<(?!br\b)([A-Za-z][\w:]*+)([^<>]*)/>")


def read_epub(content: Content) -> Reading:
    if not content.head.startswith(b"PK"):
        raise Unreadable("it is no EPUB, which is a zip file" if content.head else "it is empty")
    lines: list[Line] = []
    tables: list[Table] = []
    warnings: list[str] = []
    with content.open() as stream:
        book = Book(stream)
        contents = book.contents()
        for path in book.chapters():
            try:
                tree = _parsed(book.read(path))
            except Unreadable as error:
                warnings.append(f"the chapter {path} was not read: {error}")
                continue
            own = at_their_depths(html_lines(tree), contents.get(path, []))
            numbered = enumerate(own, len(lines) + 1)
            lines += (_in_book(line, number) for number, line in numbered)
            tables += read_tables(tree)
    if warnings and not lines:
        raise Unreadable(warnings[0])
    declarations = (declared(book.package, content.url),)
    hints = replace(hints_from(OwnWork(declarations, content.url)), trusted=True)
    document = replace(analyse(lines, hints, wrapped=False), type=Inferred("book", ("EPUB",)))
    return Reading(
        content.url, "epub", declarations, document, tuple(tables), warnings=tuple(warnings)
    )


def _parsed(chapter: bytes) -> LexborHTMLParser:
    if (text := decode(chapter)) is None:
        raise Unreadable("it is encrypted, or is not text")
    return parse_html(_SELF_CLOSED.sub(r"<\1\2></\1>", text))


def _in_book(line: Line, number: int) -> Line:
    """What surrounds a web page, such as a header or an aside, is a book's own text."""
    zone = "body" if line.zone == "furniture" and not line.anchors else line.zone
    return replace(line, number=number, zone=zone)
