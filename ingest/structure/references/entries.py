"""The lines of one list, parted into entries by their labels, indents or spacing."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ingest.structure.document import Reference
from ingest.structure.layout import Layout
from ingest.structure.line import Line
from ingest.structure.references.labels import Label, label_of
from ingest.structure.references.lists import Place
from ingest.structure.typography import breaks_off, ends_sentence
from ingest.values.citations.keys import LONGEST_REFERENCE
from ingest.values.citations.parts import SAME_AUTHORS, opens_with_author, year_in
from ingest.values.citations.pointers import POINTER, unwrap_reference
from ingest.values.text import fold

_MOST_LINES = 20
_MOST_STRAYS = 4
"""So many paragraphs in a row that are no references end a list. Fewer are notes or captions."""
_DEEPEST_HANG = 10
_OPENING_LINES = 4
"""A sentence may introduce the list."""
_UNDATED = re.compile(r"in press|forthcoming|to appear|n\.d\.|印刷中|近刊", re.IGNORECASE)


def entries_in(layout: Layout, place: Place) -> list[Reference]:
    lines = [layout.lines[i] for i in place.lines if layout.lines[i].zone != "furniture"]
    for index, line in enumerate(lines[:_OPENING_LINES]):
        if (label := label_of(line)) and (not index or label.number == 1 or label.form == "item"):
            entries = list(_labelled(lines[index:], label))
            citing = sum(map(_has_source, entries))
            enough = len(entries) / 4 if place.is_headed else max(3, len(entries) * 0.7)
            return entries if citing >= enough else []
    return list(_unlabelled(lines, layout))


def _labelled(lines: Sequence[Line], last: Label) -> Iterator[Reference]:
    entry, is_open = [lines[0]], True
    for above, line in pairwise(lines):
        label = label_of(line)
        hangs = line.indent > entry[0].indent + 2 and not line.gap
        if label and label.follows(last) and (label.number or line.item or not hangs):
            yield _reference(entry, last.length)
            entry, last, is_open = [line], label, True
            continue
        is_indented = 0 < line.indent - entry[0].indent <= 2 * _DEEPEST_HANG
        is_unfinished = breaks_off(above.text) or (
            len(entry) == 1 and last.length == len(above.text)
        )
        is_open &= len(entry) < _MOST_LINES and (not line.gap or is_indented or is_unfinished)
        if is_open:
            entry.append(line)
    yield _reference(entry, last.length)


def _unlabelled(lines: Sequence[Line], layout: Layout) -> Iterator[Reference]:
    strays = 0
    for paragraph in _paragraphs(lines, layout):
        entry = _reference(paragraph, 0)
        text = fold(entry.text)
        is_named = opens_with_author(text) or SAME_AUTHORS.match(text)
        # A page's footer may have a URL too, and begins with the page's number.
        is_link = len(paragraph) < 4 and _points(entry) and not text[:1].isdigit()
        if is_link or (is_named and _has_source(entry)):
            strays = 0
            yield entry
        elif (strays := strays + 1) == _MOST_STRAYS:
            return


def _paragraphs(lines: Sequence[Line], layout: Layout) -> Iterator[list[Line]]:
    opening = list(pairwise(lines[:_MOST_LINES]))
    hangs = any(_hangs(line, above) and not line.gap for above, line in opening)
    is_spaced = sum(line.gap > 0 for _, line in opening) > len(opening) / 6
    paragraph: list[Line] = []
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        if paragraph:
            above = paragraph[-1]
            if hangs and layout.wrapped:
                # Another column has another margin, so there only the line below tells.
                has_rest = below is not None and _hangs(below, line) and not below.gap
                begins = has_rest or not _hangs(line, paragraph[0])
                begins &= has_rest or not (line.gap and breaks_off(above.text))
            elif is_spaced and layout.wrapped:
                begins = line.gap > 0 and not breaks_off(above.text)
            elif layout.wrapped:
                begins = _could_end(paragraph) and opens_with_author(fold(line.text))
            else:
                begins = not (POINTER.match(line.text) or breaks_off(above.text))
            if begins or len(paragraph) == _MOST_LINES:
                yield paragraph
                paragraph = []
        paragraph.append(line)
    if paragraph:
        yield paragraph


def _hangs(line: Line, first: Line) -> bool:
    return 0 < line.indent - first.indent <= _DEEPEST_HANG


def _could_end(paragraph: Sequence[Line]) -> bool:
    last = paragraph[-1].text
    is_closed = (
        ends_sentence(last) or last[-1] in ")）" or last[-1].isdigit() or POINTER.search(last)
    )
    return bool(is_closed) and any(year_in(fold(line.text)) for line in paragraph)


def _has_source(entry: Reference) -> bool:
    return bool(year_in(fold(entry.text)) or _points(entry) or _UNDATED.search(entry.text))


def _points(entry: Reference) -> bool:
    return bool(entry.links or POINTER.search(entry.text))


def _reference(lines: Sequence[Line], label_length: int) -> Reference:
    first = lines[0]
    words = filter(None, (first.text[label_length:], *(line.text for line in lines[1:])))
    hrefs = (anchor.href for line in lines for anchor in line.anchors)
    return Reference(
        unwrap_reference(each[:LONGEST_REFERENCE] for each in words)[:LONGEST_REFERENCE],
        first.label or first.text[:label_length].strip(" -*+•・●○■"),
        tuple(dict.fromkeys(href for href in hrefs if href and not href.startswith("#"))),
    )
