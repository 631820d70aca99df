"""Scanned pages as sheets, so that they are read as any other page is."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from statistics import median_low
from typing import TYPE_CHECKING

from pypdfium2 import PdfDocument, PdfiumError

from ingest.errors import Unreadable
from ingest.readers.ocr.scan import LONGEST_SIDE, Scan
from ingest.readers.ocr.transcript import TextLine
from ingest.readers.pdf.fonts import Font
from ingest.readers.pdf.geometry import Box, Direction
from ingest.readers.pdf.phrases import Phrase
from ingest.readers.pdf.sheet import Sheet, without_ruby
from ingest.readers.pdf.stand_in_font import use_stand_in_font
from ingest.readers.pdf.words import Word
from ingest.structure.document import Scanned

if TYPE_CHECKING:
    from PIL.Image import Image

_SAME_SIZE = 1.25
"""Lines of one size differ by so much, with the letters that they happen to have."""
_SAME_EDGE = 0.6
"""In ems."""


class ScannedSheets:
    def __init__(self, scan: Scan) -> None:
        self._scan = scan
        self._pages: list[int] = []
        self._sizes: list[float] = []
        """Those that were met so far, beginning with the usual one of the first page."""

    @property
    def scanned(self) -> Scanned | None:
        return Scanned(self._scan.digest, tuple(self._pages)) if self._pages else None

    def read(self, page: int) -> Sheet | None:
        """None if the page shows no text. Raises `Unreadable`."""
        width, height, lines = self._scan.transcript(page)
        if not lines:
            return None
        self._pages.append(page)
        usual = median_low(line.size for line in lines for _ in line.text)
        even = self._known(usual)
        sized = (
            line._replace(size=even if _alike(line.size, usual) else self._known(line.size))
            for line in lines
        )
        phrases = without_ruby([Phrase(list(_words(line))) for line in _aligned(sized)])
        return Sheet(Box(0, 0, width, height), phrases, [], [], [], [], [], [], [])

    def _known(self, size: float) -> float:
        if not (known := next((each for each in self._sizes if _alike(each, size)), None)):
            self._sizes.append(known := max(size, 1))
        return known


def render_page(file: bytes | Path, number: int) -> "Image":
    use_stand_in_font()
    try:
        with PdfDocument(file) as pdf, closing(pdf[number - 1]) as page:
            bitmap = page.render(LONGEST_SIDE / max(page.get_size()), grayscale=True)
            picture: Image = bitmap.to_pil().convert("L")
    except PdfiumError as error:
        raise Unreadable("damaged") from error
    return picture


def _alike(a: float, b: float) -> bool:
    return max(a, b) <= _SAME_SIZE * min(a, b)


def _aligned(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    """Columns are known by lines that begin at the very same edge, as scanned ones never do."""
    edge = float("-inf")
    for line in sorted(lines, key=lambda line: line.left):
        if line.left - edge > _SAME_EDGE * line.size:
            edge = line.left
        yield line._replace(left=edge)


def _words(line: TextLine) -> Iterator[Word]:
    """OCR places only the line, so each of its letters is given the same width."""
    step = (line.right - line.left) / len(line.text)
    top, bottom = line.y - line.size / 2, line.y + line.size / 2
    for word in re.finditer(r"\S+", line.text):
        box = Box(line.left + step * word.start(), top, line.left + step * word.end(), bottom)
        yield Word(word[0], box, Font(), "", Direction.RIGHT, after_space=word.start() > 0)
