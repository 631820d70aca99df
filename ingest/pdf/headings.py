"""Headings that wrap, made one line; and the letters over an index's parts, which are none."""

import re
from collections.abc import Sequence

from ingest.pdf.lines import PlacedLine
from ingest.pdf.phrases import join_lines
from ingest.structure.line import Line

_MOST_LINES = 4
_NUMBERED = re.compile(r"(?:\d+|[A-Z](?=\.\d))(?:\.\d+)*[.)]? ")
CHAPTER_WORD = re.compile(r"chapter|appendix|part", re.IGNORECASE)
_CHAPTER_LABEL = re.compile(
    rf"(?:{CHAPTER_WORD.pattern}|付録) ?\w+|第 ?\w{{1,3}} ?[章部]", re.IGNORECASE
)
_INDEX_LETTER = re.compile(r"[^\d\u3400-\u9fff]|Symbols")


def whole_headings(sheet: Sequence[PlacedLine], body_size: float) -> list[Line]:
    """The sheet's lines, with each heading that takes several as one."""
    lines: list[Line] = []
    joined, was_full = 1, False
    for line, _, is_full in sheet:
        if line.zone == "body" and _INDEX_LETTER.fullmatch(line.text):
            line.zone = "table"
        if lines and joined < _MOST_LINES and _continues(lines[-1], line, was_full, body_size):
            lines[-1].text = join_lines([lines[-1].text, line.text])
            lines[-1].style = max(lines[-1].style, line.style, key=lambda style: style.size)
            joined += 1
        else:
            lines.append(line)
            joined = 1
        was_full = is_full
    return lines


def _continues(heading: Line, line: Line, was_full: bool, body_size: float) -> bool:
    style = heading.style
    if heading.zone != "body" or line.zone != "body" or _NUMBERED.match(line.text):
        return False
    if CHAPTER_WORD.fullmatch(heading.text) or _CHAPTER_LABEL.fullmatch(heading.text):
        return line.style.size >= max(style.size, 1.2 * body_size)  # its number, or its title
    if not (style.size > 1.1 * body_size or (style.bold and _NUMBERED.match(heading.text))):
        return False
    same_style = abs(line.style.size - style.size) < 0.6 and (
        line.style.bold == style.bold or not line.text.isascii()
    )
    return was_full and same_style and not line.gap and not heading.text.endswith((".", "。"))
