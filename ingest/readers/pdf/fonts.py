"""What a font's name and flags tell of its letters."""

import ctypes
import re
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

# Beside the plain words: TeX's names (CMBX12, SFBX1200, CMTT10) and Japanese weights (W6).
_BOLD = re.compile(
    r"bold|black|heavy|demi(?!light)|-medi(?:ital)?$|[-,]bd?i?$|bx\w*\d|cmb\d|w[6-9]\b"
)
_ITALIC = re.compile(r"ital|oblique|slant|[-,]b?it?$|(?:cm|sf)\w*(?:ti|sl)\d")
_MONOSPACED = re.compile(
    r"mono(?!type)|courier|consol|menlo|monl|typewriter|tt\d{2,4}$|xb?tt|code|fixed"
)
_ITALIC_FLAG, _FORCE_BOLD_FLAG = 1 << 6, 1 << 18


class Font(NamedTuple):
    bold: bool = False
    italic: bool = False
    monospaced: bool = False


def describe_font(font: Any) -> Font:
    # The weight that PDFium reports is worked out from the stem width, which writers make up.
    buffer = ctypes.create_string_buffer(256)
    pdfium.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
    name = buffer.value.decode("latin-1").rpartition("+")[2].lower()
    name = name.removesuffix("-identity-h").removesuffix("-identity-v")
    flags = max(pdfium.FPDFFont_GetFlags(font), 0)
    return Font(
        bold=bool(_BOLD.search(name) or flags & _FORCE_BOLD_FLAG),
        italic=bool(_ITALIC.search(name) or flags & _ITALIC_FLAG),
        monospaced=bool(_MONOSPACED.search(name)),
    )
