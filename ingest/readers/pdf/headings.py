"""What only the layout tells of headings: which wrap, and which bold lines are none."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ingest.readers.pdf.lines import PlacedLine
from ingest.readers.pdf.phrases import join_lines
from ingest.structure.line import Line

_MOST_LINES = 4
_FEWEST_HEADINGS = 5
_SUBSECTION = re.compile(r"\w+\.\d")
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
        if lines and joined < _MOST_LINES and _continues(lines[-1], line, was_full, body_size):
            lines[-1].text = join_lines([lines[-1].text, line.text]).replace("\n", " ")
            lines[-1].style = max(lines[-1].style, line.style, key=lambda style: style.size)
            joined += 1
        else:
            if line.zone == "body" and _INDEX_LETTER.fullmatch(line.text):
                line.zone = "table"
            lines.append(line)
            joined = 1
        was_full = is_full
    return lines


def demote_terms(lines: Sequence[Line], body_size: float) -> None:
    """Where headings are large and numbered, a bold line over indented text is a defined term."""
    headings = sum(x.style.size > 1.1 * body_size and bool(_NUMBERED.match(x.text)) for x in lines)
    for term, text in pairwise(lines) if headings >= _FEWEST_HEADINGS else ():
        hangs = text.indent >= term.indent + 3 and not text.gap and not text.style.bold
        if (
            hangs
            and term.style.bold
            and term.style.size <= body_size
            and not _SUBSECTION.match(term.text)
        ):
            term.style = term.style._replace(bold=False)
            if term.text[0].isalpha():  # a numbered one may still be a list item
                term.zone = "table"


def _continues(heading: Line, line: Line, was_full: bool, body_size: float) -> bool:
    style = heading.style
    if heading.zone != "body" or line.zone != "body" or _NUMBERED.match(line.text):
        return False
    if CHAPTER_WORD.fullmatch(heading.text) or _CHAPTER_LABEL.fullmatch(heading.text):
        return line.style.size >= max(style.size, 1.2 * body_size)  # its number, or its title
    if not (style.size > 1.1 * body_size or (style.bold and _NUMBERED.match(heading.text))):
        return False
    if "   " in heading.text:  # names side by side
        return False
    same_style = abs(line.style.size - style.size) < 0.6 and (
        line.style.bold == style.bold or not line.text.isascii()
    )
    return was_full and same_style and not line.gap and not heading.text.endswith((".", "。"))
