"""OpenDocument's texts, presentations and spreadsheets, which share their elements."""

import re
from collections.abc import Iterable, Iterator

from ingest.errors import Unreadable
from ingest.readers.office.opendocument_styles import Look, Styles, attributes
from ingest.readers.office.parts import (
    Block,
    Cells,
    OfficeFile,
    Part,
    Run,
    number_text,
    paragraph_lines,
    text_of_cell,
    texts_of,
)
from ingest.readers.zipped_xml import Element, ZippedXml, local_name
from ingest.structure.line import NO_WORDS, Line
from ingest.tables.table import Span
from ingest.values.runs import Setting, written

_UNSEEN = {"tracked-changes", "annotation", "notes", "ruby-text", "title", "desc", "binary-data"}
_UNSEEN |= {"forms", "table-of-content-source", "note-citation"}
_ASIDE = {"frame", "note", "custom-shape", "g", "rect"}
"""What is anchored in a paragraph, and has paragraphs of its own."""
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_SPACE = re.compile(r"[ \t\r\n]+")
_MOST_POSITIONS = 20_000_000


def read_opendocument(data: bytes) -> OfficeFile:
    parts = ZippedXml(data)
    content, styles = parts.root("content.xml"), parts.root("styles.xml")
    if (body := content.find("{*}body/*")) is None:
        raise ValueError("no body")
    reader = _Reader(Styles(styles, content))
    properties = _properties(parts.root("meta.xml"))
    if local_name(body) == "presentation":
        footers = [each.text or "" for each in body.iterfind("{*}footer-decl")]
        return OfficeFile(list(map(reader.slide, body.iterfind("{*}page"))), properties, footers)
    if local_name(body) == "spreadsheet":
        return OfficeFile(list(map(reader.sheet, body.iterfind("{*}table"))), properties)
    headers = texts_of(reader.blocks(styles.iterfind("{*}master-styles/*"), Look()))
    return OfficeFile([Part(list(reader.blocks(body, Look())))], properties, list(headers))


def _properties(meta: Element) -> dict[str, str]:
    def said(name: str) -> str:
        return "; ".join(each.text or "" for each in meta.iter(f"{{*}}{name}"))

    return {
        "title": said("title"),
        "creator": said("initial-creator"),  # dc:creator is whoever saved it last
        "created": said("creation-date"),
        "language": said("language"),
        "keywords": said("keyword"),
    }


class _Reader:
    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._room = _MOST_POSITIONS

    def slide(self, page: Element) -> Part:
        notes = self.blocks(page.iterfind("{*}notes/*"), Look())
        return Part(list(self.blocks(page, Look())), notes=list(texts_of(notes)))

    def sheet(self, table: Element) -> Part:
        notes = self.blocks(table.iterfind(".//{*}annotation/{*}p"), Look())
        shapes = self.blocks(table.iterfind("{*}shapes"), Look())
        name = attributes(table).get("name", "")
        return Part([self._cells(table)], name, [*texts_of(shapes), *texts_of(notes)])

    def blocks(self, elements: Iterable[Element], look: Look) -> Iterator[Block]:
        for element in elements:
            name = local_name(element)
            if name in ("p", "h"):
                yield from self._paragraph(element, self._styles.applied(element, look))
            elif name == "table":
                yield self._cells(element)
            elif name == "list":
                yield from self.blocks(element, look._replace(item=look.item + 1))
            elif name not in _UNSEEN:
                yield from self.blocks(element, self._styles.applied(element, look))

    def _paragraph(self, paragraph: Element, look: Look) -> Iterator[Block]:
        aside: list[Element] = []
        runs = list(self._runs(paragraph, look, aside))
        yield from paragraph_lines(runs, look.align, look.level, look.item)
        for element in aside:
            blocks = self.blocks(element, Look())
            if local_name(element) == "note":
                note = " ".join([_mark(element), *texts_of(blocks)])
                yield Line(NO_WORDS, 0, 2 * look.item, 1, full_text=note)
            else:
                yield from blocks

    def _runs(self, element: Element, look: Look, aside: list[Element]) -> Iterator[Run]:
        def run(text: str | None) -> Run:
            return written(_SPACE.sub(" ", text or ""), look.setting), look.style

        yield run(element.text)
        for child in element:
            name = local_name(child)
            if name in _CHARACTERS:
                yield _CHARACTERS[name], look.style
            elif name in _ASIDE:
                aside.append(child)
                yield _mark(child), look.style
            elif name not in _UNSEEN and name != "page-number":
                yield from self._runs(child, self._styles.applied(child, look), aside)
            yield run(child.tail)

    def _cells(self, table: Element) -> Cells:
        """Blanks are repeated to the edge of the sheet, so they count only before a text."""
        cells, y = Cells(), 0
        for row in _rows_of(table):
            texts = self._row(row, y, cells.merges)
            times = int(attributes(row).get("number-rows-repeated", 1))
            if texts:
                self._take(y - len(cells.rows) + times * len(texts))
                cells.rows += [[]] * (y - len(cells.rows)) + [texts] * times
            y += times
        return cells

    def _row(self, row: Element, y: int, merges: list[Span]) -> list[str]:
        texts: list[str] = []
        x = 0
        for cell in row:
            said = attributes(cell)
            times = int(said.get("number-columns-repeated", 1))
            if text := _value(said) or (len(cell) and text_of_cell(self.blocks(cell, Look()))):
                self._take(x + times - len(texts))
                texts += [""] * (x - len(texts)) + [text] * times
                extent = [int(said.get(f"number-{way}-spanned", 1)) for way in ("rows", "columns")]
                if extent != [1, 1]:
                    merges.append(Span(y, x, *extent))
            x += times
        return texts

    def _take(self, positions: int) -> None:
        self._room -= positions
        if self._room < 0:
            raise Unreadable(f"its cells are repeated past the limit of {_MOST_POSITIONS:,}")


def _rows_of(table: Element) -> Iterator[Element]:
    for child in table:
        if (name := local_name(child)) == "table-row":
            yield child
        elif name in ("table-rows", "table-header-rows", "table-row-group"):
            yield from _rows_of(child)


def _value(cell: dict[str, str]) -> str:
    """Numbers and dates are shown in the way of their locale, and stored in one way."""
    if cell.get("value-type") == "float" and "value" in cell:
        return number_text(float(cell["value"]))
    return cell.get("date-value", "").removesuffix("T00:00:00").replace("T", " ")


def _mark(note: Element) -> str:
    return written(note.findtext("{*}note-citation") or "", Setting.RAISED)
