"""The font that PDFium is given for one that a PDF does not embed, whatever the machine has.

PDFium measures text by its glyphs, and drops what has none: without a Japanese font installed,
Japanese text would be lost. Letters and their widths come from the PDF, so any glyph will do.
"""

# ruff: noqa: N802

import ctypes
import struct
from functools import cache
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfSysfontBase

_BUILT_IN = (b"Courier", b"Helvetica", b"Times")
"""A PDF need not give their widths, so PDFium's own copies must serve."""
_NAME = b"StandIn\0"
_GLYPHS = 0xFFFF
"""Some PDFs ask for glyphs by their numbers."""
_EM, _ADVANCE, _ASCENT, _DESCENT = 1000, 500, 800, -200
_INK = (50, 0, 200, 700)
"""Left, bottom, right and top: it stays within the narrowest letter."""


@cache
def use_stand_in_font() -> None:
    """For the rest of this process."""
    _StandIn().setup()


class _StandIn(PdfSysfontBase):  # type: ignore[misc]
    """The callbacks of PDFium's fpdf_sysfontinfo.h, for a machine with one font."""

    def EnumFonts(self, *_: Any) -> None:
        pass

    def MapFont(
        self, _: Any, weight: int, italic: int, charset: int, pitch: int, face: Any, exact: Any
    ) -> int | None:
        is_built_in = ctypes.string_at(face).startswith(_BUILT_IN)
        return None if is_built_in or charset == pdfium.FXFONT_SYMBOL_CHARSET else 1

    def GetFont(self, *_: Any) -> None:
        pass

    def GetFontData(self, _: Any, font: Any, table: int, buffer: Any, size: int) -> int:
        return 0 if table else _copied(_font_file(), buffer, size)

    def GetFaceName(self, _: Any, font: Any, buffer: Any, size: int) -> int:
        return _copied(_NAME, buffer, size)

    def GetFontCharset(self, *_: Any) -> int:
        return int(pdfium.FXFONT_DEFAULT_CHARSET)

    def DeleteFont(self, *_: Any) -> None:
        pass


def _copied(data: bytes, buffer: Any, size: int) -> int:
    if buffer and size >= len(data):
        ctypes.memmove(buffer, data, len(data))
    return len(data)


@cache
def _font_file() -> bytes:
    """A TrueType font in which every character is the same stroke."""
    left, bottom, right, top = _INK
    glyph = struct.pack(">5h2H2B4h", 1, *_INK, 1, 0, 1, 1, left, right - left, bottom, top - bottom)
    offsets = range(0, (_GLYPHS + 1) * len(glyph), len(glyph))
    tables = {
        # One subtable, for all of Unicode, whose format 13 gives a range of characters one glyph.
        b"cmap": struct.pack(">4HI2H6I", 0, 1, 3, 10, 12, 13, 0, 28, 0, 1, 0, 0x10FFFF, 1),
        b"glyf": glyph * _GLYPHS,
        b"head": struct.pack(">H10xI2xH16x4h6xh2x", 1, 0x5F0F3CF5, _EM, *_INK, 1),
        b"hhea": struct.pack(">H2x2h2xH22xH", 1, _ASCENT, _DESCENT, _ADVANCE, 1),
        b"hmtx": struct.pack(">H", _ADVANCE) + struct.pack(">h", left) * _GLYPHS,
        b"loca": struct.pack(f">{len(offsets)}I", *offsets),
        b"maxp": struct.pack(">H2x3H22x", 1, _GLYPHS, 2, 1),
    }
    directory, offset = struct.pack(">H2x4H", 1, len(tables), 64, 2, 48), 12 + 16 * len(tables)
    for tag, table in tables.items():
        directory += struct.pack(">4s4x2I", tag, offset, len(table))
        offset += len(table)
    return directory + b"".join(tables.values())
