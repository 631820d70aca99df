"""How a document without pages begins, laid out as a front page."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from string import digits

from ingest.structure.layout import Layout
from ingest.structure.line import Line, Page, Placed
from ingest.values.cues import Cue, Cued
from ingest.values.text import is_japanese, width

_FIRST_LINES = 60
_LINES_OF_A_HEAD = 20
_COLUMN = re.compile(r"\S+(?: {1,3}\S+)*")
_LINE_NUMBER = re.compile(r"(\d{1,3})(?:\s+|$)")
_MARKS_ALONE = re.compile(r"(?:[\d*∗†‡§],? ?){1,6}")
_LONGEST_PARAGRAPH = 6000
_UNWRAPPED_WIDTH = 80


def opening_pages(layout: Layout) -> list[Page]:
    """One, if it has a word that papers have. That spares most documents the rest."""
    lines = list(islice((x for x in layout.lines if x.zone != "furniture"), _FIRST_LINES))
    head = Cued("\n".join(line.text[:120].lstrip(digits) for line in lines[:_LINES_OF_A_HEAD]))
    if not head.has(Cue.ORGANISATION, Cue.AFFILIATION, Cue.THESIS, Cue.ABSTRACT_LABEL):
        return []
    columns = layout.margin or _UNWRAPPED_WIDTH
    placed, bottom = list[Placed](), 0.0
    for line, text in zip(lines, _rejoined(_unnumbered(lines)), strict=True):
        if not text:
            continue
        style = line.style._replace(size=line.style.size / (layout.body.size or 1) or 1)
        bottom += style.size * (1 + min(line.gap, 3) if layout.wrapped else 1.4)
        indent = line.indent if layout.wrapped else 0
        for start, words in _columns(text) if layout.wrapped else [(0, text)]:
            left, right = indent + start, indent + start + width(words)
            if not layout.wrapped:  # a paragraph takes the whole width, wherever its words are
                left, right = (10, columns - 10) if style.align == "centre" else (0, columns)
            placed.append(Placed(words, left / 2, right / 2, bottom, style, line.number))
        if line.level is not None:  # a declared heading does not run on into the next line
            bottom += style.size
    return [Page([each for each in placed if each.text], columns / 2)]


def _columns(text: str) -> Iterator[tuple[int, str]]:
    if is_japanese(text):  # where gaps also stand within names
        yield 0, text
    else:
        yield from ((match.start(), match[0]) for match in _COLUMN.finditer(text))


def _rejoined(texts: Sequence[str]) -> list[str]:
    """Converters break a byline at its raised marks. A line that joins another is left empty."""
    joined, start = list(texts), 0
    for place, text in enumerate(texts[1:_LINES_OF_A_HEAD], 1):
        is_in_list = start < place - 1 or "".join(texts[place + 1 : place + 2]).startswith(",")
        if text.startswith(",") or (is_in_list and _MARKS_ALONE.fullmatch(text)):
            joined[start] += text
            joined[place] = ""
        else:
            start = place
    return joined


def _unnumbered(lines: Sequence[Line]) -> list[str]:
    """Text that was taken from a manuscript has the numbers of its lines."""
    texts = [line.text[:_LONGEST_PARAGRAPH] for line in lines]
    found = [_LINE_NUMBER.match(text) for text in texts]
    counting = sum(bool(a and b and int(b[1]) == int(a[1]) + 1) for a, b in pairwise(found))
    if counting < max(5, 0.7 * len(lines)):
        return texts
    return [text[n.end() :] if n else text for text, n in zip(texts, found, strict=True)]
