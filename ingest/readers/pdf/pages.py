"""A PDF's pages, read one at a time, so that what goes wrong on one costs only that one."""

from contextlib import closing

from pypdfium2 import PdfDocument, PdfiumError

from ingest.errors import Unreadable
from ingest.readers.pdf.front_page import FRONT_PAGES, front_page
from ingest.readers.pdf.lines import PlacedLine, read_lines
from ingest.readers.pdf.problems import Problems
from ingest.readers.pdf.scans import ScannedSheets
from ingest.readers.pdf.sheet import Sheet, read_sheets
from ingest.readers.pdf.tables.continued import as_continued
from ingest.readers.pdf.tables.find import PlacedTable, find_tables
from ingest.readers.pdf.time_limit import OutOfTime, cpu_time_limit
from ingest.readers.pdf.words import GarbledText
from ingest.structure.line import Page

_DAMAGED = "damaged"


class Pages:
    def __init__(self, pdf: PdfDocument, scans: ScannedSheets, seconds: float) -> None:
        """`seconds` of CPU time are allowed for a page's text, and again for its tables."""
        self.sheets: list[list[PlacedLine]] = []
        self.tables: list[PlacedTable] = []
        self.first: list[Page] = []
        self.problems = Problems()
        self._scans = scans
        self._has_pictures = False
        self._seconds = seconds
        self._timeouts = 0
        for number in range(1, len(pdf) + 1):
            for sheet in self._read_sheets(pdf, number):
                scanned = self._read_scan(number) if sheet.is_scan else None
                self._add(scanned or sheet, number, has_tables=not scanned)

    def why_no_text(self) -> str:
        if _DAMAGED in self.problems:
            return "the PDF is damaged: none of its text can be read"
        held = "only pictures, in which no text was found" if self._has_pictures else "no text"
        return next(iter(self.problems), f"the PDF holds {held}")

    @property
    def _limit(self) -> float:
        """It shrinks with each page that runs out, lest many such use up the file's deadline."""
        return self._seconds / min(1 + self._timeouts, 10)

    def _read_sheets(self, pdf: PdfDocument, number: int) -> list[Sheet]:
        try:
            with closing(pdf[number - 1]) as page, cpu_time_limit(self._limit):
                return read_sheets(page)
        except PdfiumError:
            self.problems.note(_DAMAGED, number)
        except GarbledText:
            self.problems.note(
                "its fonts do not say which letters they draw; run OCR on it first", number
            )
        except OutOfTime:
            self._timeouts += 1
            self.problems.note("left out, as it took too long", number)
        return []

    def _read_scan(self, number: int) -> Sheet | None:
        try:
            return self._scans.read(number)
        except Unreadable as error:
            self.problems.note(str(error), number)
        return None

    def _find_tables(self, sheet: Sheet, number: int) -> list[PlacedTable]:
        try:
            with cpu_time_limit(self._limit):
                return find_tables(sheet, number)
        except OutOfTime:
            self._timeouts += 1
            self.problems.note("tables left out, as they took too long", number)
        except Exception as error:
            self.problems.note(f"tables left out, as reading them failed ({error!r})", number)
        return []

    def _add(self, sheet: Sheet, number: int, *, has_tables: bool) -> None:
        self._has_pictures |= bool(sheet.images or sheet.curves)
        if number <= FRONT_PAGES and all(page.number != number for page in self.first):
            self.first.append(front_page(sheet, number))
        tables = self._find_tables(sheet, number) if has_tables else []
        for placed in tables:
            self.tables.append(as_continued(placed, self.tables[-1]) if self.tables else placed)
        self.sheets.append(list(read_lines(sheet, tables, number)))
