"""A PDF as a reading. Each page is parsed once, for its tables and for its lines."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field

from pypdfium2 import PdfDocument, PdfiumError, raw

from ingest.content import Content
from ingest.errors import Unreadable
from ingest.pdf.bookmarks import apply_bookmarks
from ingest.pdf.document import document_lines
from ingest.pdf.lines import PlacedLine, read_lines
from ingest.pdf.properties import read_hints
from ingest.pdf.sheet import Sheet, read_sheets
from ingest.pdf.tables.continued import as_continued
from ingest.pdf.tables.find import PlacedTable, find_tables
from ingest.pdf.time_limit import OutOfTime, cpu_time_limit
from ingest.pdf.words import GarbledText
from ingest.reading import Reading
from ingest.structure.analyser import analyse

SECONDS_FOR_A_PAGE = 10.0
"""Of CPU time, for its text and again for its tables. A usual page takes a five-hundredth."""
_DAMAGED = "damaged"
_NO_TEXT_LAYER = "only an image, with no text layer; run OCR on it first"


@dataclass
class _Pages:
    sheets: list[list[PlacedLine]] = field(default_factory=list)
    tables: list[PlacedTable] = field(default_factory=list)
    problems: dict[str, list[int]] = field(default_factory=dict)
    """The pages that have each."""
    has_pictures: bool = False

    def note(self, problem: str, page: int) -> None:
        self.problems.setdefault(problem, []).append(page)

    def warnings(self) -> Iterator[str]:
        for problem, pages in self.problems.items():
            listed = ", ".join(map(str, pages[:5]))
            more = f" and {len(pages) - 5} more" if len(pages) > 5 else ""
            yield f"page{'s' if len(pages) > 1 else ''} {listed}{more}: {problem}"


def read_pdf(
    content: Content, *, use_bookmarks: bool = True, page_seconds: float = SECONDS_FOR_A_PAGE
) -> Reading:
    with _open(content.data) as pdf:
        pages = _Pages()
        for number in range(1, len(pdf) + 1):
            _read_page(pdf, number, pages, page_seconds)
        if not any(pages.sheets):
            raise Unreadable(_why_no_text(pages))
        lines = document_lines(pages.sheets)
        if use_bookmarks:
            apply_bookmarks(pdf, lines)
        hints = read_hints(pdf, content.data)
    return Reading(
        content.url,
        "pdf",
        document=analyse(lines, hints, wrapped=True),
        tables=tuple(placed.table for placed in pages.tables),
        warnings=tuple(pages.warnings()),
    )


def _open(data: bytes) -> PdfDocument:
    if not data.strip():
        raise Unreadable("it is empty")
    if b"%PDF-" not in data[:1024]:
        raise Unreadable("it is named like a PDF, but is not one")
    try:
        return PdfDocument(data)
    except PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Unreadable("the PDF is encrypted; save a copy that needs no password") from error
        cut_short = "" if b"%%EOF" in data[-2048:] else ": its end is missing"
        raise Unreadable(f"the PDF is damaged{cut_short}") from error


def _read_page(pdf: PdfDocument, number: int, pages: _Pages, seconds: float) -> None:
    try:
        with closing(pdf[number - 1]) as page, cpu_time_limit(seconds):
            sheets = read_sheets(page)
    except PdfiumError:
        return pages.note(_DAMAGED, number)
    except GarbledText:
        return pages.note(
            "its fonts do not say which letters they draw; run OCR on it first", number
        )
    except OutOfTime:
        return pages.note(f"not read within {seconds:g} s", number)
    for sheet in sheets:
        if sheet.is_scan:
            pages.note(_NO_TEXT_LAYER, number)
        pages.has_pictures |= bool(sheet.images or sheet.curves)
        tables = _tables(sheet, number, pages, seconds)
        for placed in tables:
            pages.tables.append(as_continued(placed, pages.tables[-1]) if pages.tables else placed)
        pages.sheets.append(list(read_lines(sheet, tables, number)))
    return None


def _tables(sheet: Sheet, number: int, pages: _Pages, seconds: float) -> list[PlacedTable]:
    try:
        with cpu_time_limit(seconds):
            return find_tables(sheet, number)
    except OutOfTime:
        pages.note(f"tables left out, as they took over {seconds:g} s", number)
    except Exception as error:
        pages.note(f"tables left out, as reading them failed ({error!r})", number)
    return []


def _why_no_text(pages: _Pages) -> str:
    if pages.has_pictures:
        return "the PDF holds only images, with no text layer; run OCR on it first"
    if _DAMAGED in pages.problems:
        return "the PDF is damaged: none of its text can be read"
    return next(pages.warnings(), "the PDF holds no text")
