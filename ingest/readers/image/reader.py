"""An image as a reading, if it shows a page."""

from dataclasses import replace

from ingest.content import Content
from ingest.errors import Unreadable
from ingest.readers.image.frames import opened, page_count, render_frame
from ingest.readers.ocr.scan import Scan
from ingest.readers.pdf.document import document_lines
from ingest.readers.pdf.front_page import FRONT_PAGES, front_page
from ingest.readers.pdf.lines import read_lines
from ingest.readers.pdf.problems import Problems
from ingest.readers.pdf.scans import ScannedSheets
from ingest.readers.pdf.sheet import Sheet
from ingest.reading import Reading
from ingest.structure.analyser import analyse

_SHORTEST_SIDE, _FEWEST_PIXELS = 200, 150_000
"""Anything smaller is an icon, a logo or a banner."""
_FEWEST_LETTERS = 40
"""Fewer are a sign in a photograph, or the words of a logo."""


def read_image(content: Content) -> Reading | None:
    if not content.data:
        raise Unreadable("it is empty")
    with opened(content.data) as image:
        count, size = page_count(image), image.size
    if count == 1 and not _may_be_a_page(content.data, *size):
        return None
    scan, problems = ScannedSheets(Scan(content.data, render_frame)), Problems()
    sheets: dict[int, Sheet] = {}
    for number in range(1, count + 1):
        try:
            if sheet := scan.read(number):
                sheets[number] = sheet
        except Unreadable as error:
            problems.note(str(error), number)
    if sum(len(p.text) for sheet in sheets.values() for p in sheet.phrases) < _FEWEST_LETTERS:
        if problem := next(iter(problems), None):
            raise Unreadable(problem)
        return None
    lines = document_lines([list(read_lines(sheet, [], n)) for n, sheet in sheets.items()])
    first = [front_page(sheet, n) for n, sheet in sheets.items() if n <= FRONT_PAGES]
    document = replace(analyse(lines, wrapped=True, pages=first), scanned=scan.scanned)
    return Reading(content.url, "image", document=document, warnings=tuple(problems))


def _may_be_a_page(data: bytes, width: int, height: int) -> bool:
    if min(width, height) < _SHORTEST_SIDE or width * height < _FEWEST_PIXELS:
        return False
    from ingest.readers.ocr.glance import GLANCE, may_be_a_page  # an icon needs no OpenCV

    return may_be_a_page(render_frame(data, 1, GLANCE))
