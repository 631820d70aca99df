"""Headings that wrap, made one line; and the letters over an index's parts, which are none."""

import re
from collections.abc import Sequence

from ingest.pdf.lines import PlacedLine
from ingest.pdf.phrases import join_lines
from ingest.structure.line import Line

_MOST_LINES = 4
_NUMBERED = re.compile(r"(?:\d+|[A-Z](?=\.\d))(?:\.\d+)*[.)]? ")
_CHAPTER_WORD = re.compile(r"chapter|appendix|part", re.IGNORECASE)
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
            joined += 1
        else:
            lines.append(line)
            joined = 1
        was_full = is_full
    return lines


def _continues(heading: Line, line: Line, was_full: bool, body_size: float) -> bool:
    style = heading.style
    is_large = style.size > 1.1 * body_size
    if heading.zone != "body" or not (is_large or (style.bold and _NUMBERED.match(heading.text))):
        return False
    if _CHAPTER_WORD.fullmatch(heading.text):  # its number stands under it
        return line.style.size >= style.size and " " not in line.text
    same_style = abs(line.style.size - style.size) < 0.6 and (line.style.bold == style.bold or not line.text.isascii())
    follows = line.zone == "body" and not line.gap and not _NUMBERED.match(line.text)
    return was_full and same_style and follows and not heading.text.endswith((".", "。"))
