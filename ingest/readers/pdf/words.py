"""A page's text layer as words, each with its place and its letters' style."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from ingest.readers.pdf.accents import with_accents_joined
from ingest.readers.pdf.fonts import Font, describe_font
from ingest.readers.pdf.garbled import is_garbled
from ingest.readers.pdf.geometry import Box, Direction
from ingest.values.characters import legible

_TOKEN = re.compile(r"(?:[^\s\x00]|[\x0b\x0c\x1c-\x1f])+")
# PDFium's mark for a hyphen that ends a line, and the codes of ligatures in TeX's bitmap fonts.
_CODES = str.maketrans(
    {"\x02": "-", "\xad": "-", "\x0b": "ff", "\x0c": "fi", "\x0e": "ffi"}
    | {"\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi", "\x1f": "ffl"}
)
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\ufeff\ufffe\uffff]")
_LIGATURE = re.compile(r"[\ufb00-\ufb06]")
_ASCENT, _DESCENT = 0.8, 0.2


class GarbledText(Exception):
    """The page's fonts do not map their glyphs to Unicode."""


@dataclass(slots=True)
class Word:
    text: str
    box: Box
    """On the page turned so that the word is upright. Its height is the size of the letters."""
    font: Font
    colour: str
    direction: Direction
    after_space: bool
    is_struck: bool = False


def read_words(text_page: Any) -> list[Word]:
    """In the order in which they are drawn. Slanted text, as in a watermark, is left out."""
    return list(_TextLayer(text_page).words())


class _Token(NamedTuple):
    """What stands between two spaces in PDFium's text."""

    indices: Sequence[int]
    letters: str
    rects: list[Box]
    direction: Direction | None


class _TextLayer:
    def __init__(self, text_page: Any) -> None:
        self._page = text_page
        self._fonts: dict[int, Font] = {}
        self._rect = pdfium.FS_RECTF()
        self._matrix = pdfium.FS_MATRIX()
        self._origin = ctypes.c_double(), ctypes.c_double()
        self._rgba = [ctypes.c_uint() for _ in range(4)]

    def words(self) -> Iterator[Word]:
        page, unicode = self._page, pdfium.FPDFText_GetUnicode
        count = pdfium.FPDFText_CountChars(page)
        text = "".join([chr(min(unicode(page, i), 0x10FFFF)) for i in range(count)])
        if is_garbled(text):
            raise GarbledText
        text, indices = with_accents_joined(text, self._char_rect)
        tokens = [
            self._token(match[0], indices[match.start() : match.end()])
            for match in _TOKEN.finditer(text)
        ]
        in_columns = _is_written_downwards(tokens)
        for indices, letters, rects, direction in tokens:
            if direction is None:
                continue
            if in_columns and direction is Direction.RIGHT and len(letters) == 1:
                direction = Direction.DOWN
            for first, last, box in _unbroken(rects, direction):
                if word := _cleaned(letters[first:last]):
                    yield self._word(word, indices[first], box, direction, after_space=not first)

    def _token(self, letters: str, indices: Sequence[int]) -> _Token:
        rects = [self._char_rect(index) for index in indices]
        return _Token(indices, letters, rects, self._direction(indices[0], rects))

    def _char_rect(self, index: int) -> Box:
        rect = self._rect
        pdfium.FPDFText_GetLooseCharBox(self._page, index, rect)
        return Box(rect.left, -rect.top, rect.right, -rect.bottom)

    def _direction(self, index: int, rects: list[Box]) -> Direction | None:
        pdfium.FPDFText_GetMatrix(self._page, index, self._matrix)
        a, b = self._matrix.a, self._matrix.b
        if pdfium.FPDFText_GetFontSize(self._page, index) < 0:
            a, b = -a, -b
        if abs(b) < 0.2 * a:
            return Direction.DOWN if _is_vertical_writing(rects) else Direction.RIGHT
        if abs(a) < 0.2 * abs(b):
            return Direction.UP if b > 0 else Direction.DOWN
        return Direction.LEFT if abs(b) < 0.2 * -a else None

    def _word(
        self, text: str, index: int, box: Box, direction: Direction, *, after_space: bool
    ) -> Word:
        page, matrix = self._page, self._matrix
        pdfium.FPDFText_GetMatrix(page, index, matrix)
        scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (
            math.hypot(matrix.a, matrix.b) or 1
        )
        size = abs(pdfium.FPDFText_GetFontSize(page, index)) * scale
        if direction is not Direction.RIGHT:
            baseline = box.y + 0.3 * size
        else:
            pdfium.FPDFText_GetCharOrigin(page, index, *self._origin)
            baseline = -self._origin[1].value
        if size < 0.2 * box.height:  # a Type 3 font, whose own matrix does the scaling
            size = box.height
        size = max(size, 1.0)
        box = Box(box.left, baseline - _ASCENT * size, box.right, baseline + _DESCENT * size)
        return Word(text, box, self._font(index), self._colour(index), direction, after_space)

    def _font(self, index: int) -> Font:
        text_object = pdfium.FPDFText_GetTextObject(self._page, index)
        if not (handle := pdfium.FPDFTextObj_GetFont(text_object)):
            return Font()
        address = ctypes.addressof(handle.contents)
        font = self._fonts.get(address) or self._fonts.setdefault(address, describe_font(handle))
        mode = pdfium.FPDFTextObj_GetTextRenderMode(text_object)
        # A font with no bold face is thickened by stroking its outline.
        return font._replace(bold=True) if mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE else font

    def _colour(self, index: int) -> str:
        pdfium.FPDFText_GetFillColor(self._page, index, *self._rgba)
        red, green, blue, _ = self._rgba
        rgb = red.value, green.value, blue.value
        return "#{:02x}{:02x}{:02x}".format(*rgb) if max(rgb) > 64 else ""


def _is_written_downwards(tokens: list[_Token]) -> bool:
    """Whether most of a page is. One letter cannot tell, and some writers place each singly."""
    running = sum(len(token.letters) for token in tokens if token.direction is Direction.DOWN)
    stacked = sum(
        len(a.letters) == len(b.letters) == 1
        and not a.letters.isascii()
        and _is_vertical_writing(a.rects + b.rects)
        for a, b in pairwise(tokens)
    )
    return running + stacked > 0.5 * sum(len(token.letters) for token in tokens)


def _is_vertical_writing(rects: list[Box]) -> bool:
    """Upright letters of which each stands under the one before."""
    if len(rects) < 2:
        return False
    first, second, last = rects[0], rects[1], rects[-1]
    in_a_column = abs(first.x - second.x) + abs(first.x - last.x) < 0.4 * first.width
    return in_a_column and 0.6 * first.width < second.y - first.y < 1.6 * first.width


def _unbroken(rects: list[Box], direction: Direction) -> Iterator[tuple[int, int, Box]]:
    """The stretches of letters that touch on one line: PDFium sees no space at some jumps."""
    if direction is not Direction.RIGHT:
        rects = [direction.upright(r.left, -r.bottom, r.right, -r.top) for r in rects]
    first = 0
    left, top, right, bottom = rects[0]
    for index, (next_left, next_top, next_right, next_bottom) in enumerate(rects):
        slack = 0.25 * (bottom - top)
        on_the_line = abs(next_bottom - bottom) <= slack and abs(next_top - top) <= slack
        if not (on_the_line and left - slack <= next_left <= right + slack):
            yield first, index, Box(left, top, right, bottom)
            first, left, top, right, bottom = index, next_left, next_top, next_right, next_bottom
        elif next_right > right:
            right = next_right
    yield first, len(rects), Box(left, top, right, bottom)


def _cleaned(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    text = text.translate(_CODES)
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return _UNPRINTABLE.sub("", legible(text))
