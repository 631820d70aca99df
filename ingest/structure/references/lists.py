"""Where the lists of references stand."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ingest.structure.headings.depths import Heading
from ingest.structure.headings.markers import marker_of
from ingest.structure.layout import Layout
from ingest.structure.line import Line
from ingest.values.citations.parts import year_in
from ingest.values.cues import Cue, Cued
from ingest.values.text import tidy

_LONGEST_HEADING = 40


class Place(NamedTuple):
    lines: range
    """The list begins with the first, and may end before the last."""
    is_headed: bool


def find_lists(layout: Layout, headings: Sequence[Heading]) -> Iterator[Place]:
    """Under each heading that says so; for want of one, from the last [1] on."""
    lines = layout.lines
    sections = {each.candidate.start for each in headings}
    starts = [index for index, line in enumerate(lines) if _heads_references(line)]
    is_headed = bool(starts)
    if not starts:
        firsts = (index for index, line in enumerate(lines) if line.text.startswith("[1] "))
        starts = [index - 1 for index in firsts][-1:]
    for start, limit in pairwise([*starts, len(lines)]):
        ends = (i for i in range(start + 2, limit) if _ends_list(layout, i, i in sections))
        yield Place(range(start + 1, next(ends, limit)), is_headed)


def _heads_references(line: Line) -> bool:
    """It need not be in the outline, for which one plain line is too little."""
    if len(line.text) > _LONGEST_HEADING or line.zone != "body":
        return False
    if line.text[0].islower() or line.text.endswith((".", ",")):
        return False  # the end of a sentence
    marker = marker_of(line.text)
    words = line.text[marker.length :] if marker else line.text
    return Cued(tidy(words)).equals(Cue.REFERENCES)


def _ends_list(layout: Layout, index: int, is_section: bool) -> bool:
    """Numbered entries may pass for headings, but they have years or run on."""
    line = layout.lines[index]
    if line.level is not None or line.style.size > layout.body.size * 1.18:
        return True
    if is_section:
        is_entry = line.text.startswith("[") or year_in(line.text) or layout.runs_on(index)
        return not is_entry
    return bool(line.gap and line.style.bold and not layout.body.bold and line.text[-1].isalpha())
