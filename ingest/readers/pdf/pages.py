"""A PDF's pages, read one at a time, so that what goes wrong on one costs only that one."""

from collections.abc import Iterator
from contextlib import closing

from pypdfium2 import PdfDocument, PdfiumError

from ingest.readers.pdf.front_page import FRONT_PAGES, front_page
from ingest.readers.pdf.lines import PlacedLine, read_lines
from ingest.readers.pdf.sheet import Sheet, read_sheets
from ingest.readers.pdf.tables.continued import as_continued
from ingest.readers.pdf.tables.find import PlacedTable, find_tables
from ingest.readers.pdf.time_limit import OutOfTime, cpu_time_limit
from ingest.readers.pdf.words import GarbledText
from ingest.structure.line import Page

_DAMAGED = "damaged"
_PAGES_TO_LIST = 5


class Pages:
    def __init__(self, pdf: PdfDocument, seconds: float) -> None:
        """`seconds` of CPU time are allowed for a page's text, and again for its tables."""
        self.sheets: list[list[PlacedLine]] = []
        self.tables: list[PlacedTable] = []
        self.first: list[Page] = []
        self._pages_with: dict[str, list[int]] = {}
        self._has_pictures = False
        self._seconds = seconds
        self._timeouts = 0
        for number in range(1, len(pdf) + 1):
            for sheet in self._read_sheets(pdf, number):
                self._add(sheet, number)

    def warnings(self) -> Iterator[str]:
        for problem, pages in self._pages_with.items():
            listed = ", ".join(map(str, pages[:_PAGES_TO_LIST]))
            more = f" and {len(pages) - _PAGES_TO_LIST} more" if pages[_PAGES_TO_LIST:] else ""
            yield f"page{'s' if pages[1:] else ''} {listed}{more}: {problem}"

    def why_no_text(self) -> str:
        if self._has_pictures:
            return "the PDF holds only images, with no text layer; run OCR on it first"
        if _DAMAGED in self._pages_with:
            return "the PDF is damaged: none of its text can be read"
        return next(self.warnings(), "the PDF holds no text")

    @property
    def _limit(self) -> float:
        """It shrinks with each page that runs out, lest many such use up the file's deadline."""
        return self._seconds / min(1 + self._timeouts, 10)

    def _note(self, problem: str, number: int) -> None:
        self._pages_with.setdefault(problem, []).append(number)

    def _read_sheets(self, pdf: PdfDocument, number: int) -> list[Sheet]:
        try:
            with closing(pdf[number - 1]) as page, cpu_time_limit(self._limit):
                return read_sheets(page)
        except PdfiumError:
            self._note(_DAMAGED, number)
        except GarbledText:
            self._note("its fonts do not say which letters they draw; run OCR on it first", number)
        except OutOfTime:
            self._timeouts += 1
            self._note("left out, as it took too long", number)
        return []

    def _find_tables(self, sheet: Sheet, number: int) -> list[PlacedTable]:
        try:
            with cpu_time_limit(self._limit):
                return find_tables(sheet, number)
        except OutOfTime:
            self._timeouts += 1
            self._note("tables left out, as they took too long", number)
        except Exception as error:
            self._note(f"tables left out, as reading them failed ({error!r})", number)
        return []

    def _add(self, sheet: Sheet, number: int) -> None:
        if sheet.is_scan:
            self._note("only an image, with no text layer; run OCR on it first", number)
        self._has_pictures |= bool(sheet.images or sheet.curves)
        if number <= FRONT_PAGES and all(page.number != number for page in self.first):
            self.first.append(front_page(sheet, number))
        tables = self._find_tables(sheet, number)
        for placed in tables:
            self.tables.append(as_continued(placed, self.tables[-1]) if self.tables else placed)
        self.sheets.append(list(read_lines(sheet, tables, number)))
