"""The two ends of a document, where its creator, date and addressees stand."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import cached_property

from ingest.structure.front.segments import Segment, segments_of
from ingest.structure.headings.depths import Heading
from ingest.structure.layout import Layout
from ingest.structure.line import Field, Line, Span
from ingest.structure.typography import has_columns
from ingest.values.cues import Cue, Cued
from ingest.values.dates import find_dates
from ingest.values.names import names_in
from ingest.values.text import fold

_ABOVE_TITLE = 25
_ABOVE_TITLE_IN_A_TEMPLATE = 3
_BELOW_TITLE = 40
_PARAGRAPHS = 3
_LAST = 14
_FOOT = 5


class Ends:
    def __init__(self, layout: Layout, title: range, headings: Mapping[int, Heading]) -> None:
        self.layout = layout
        self.title = title
        self.is_markup = any(line.block is not None for line in layout.lines)
        self._headings = headings
        self._own = [i for i, line in enumerate(layout.lines) if line.zone != "furniture"]

    @cached_property
    def opening(self) -> list[Segment]:
        """Around the title, down to the first section or through the first paragraphs."""
        lines, own, title = self.layout.lines, self._own, self.title
        in_template = self.is_markup and title and lines[title.start].level == 1
        in_template = in_template and len(own) < len(lines)
        reach = _ABOVE_TITLE_IN_A_TEMPLATE if in_template else _ABOVE_TITLE
        indices = own[: bisect_left(own, title.start)][-reach:]
        indices += (index for index in title[:1] if has_columns(lines[index].text))
        paragraphs = 0
        for index in own[bisect_left(own, title.stop) :][:_BELOW_TITLE]:
            paragraphs += not self.layout.wrapped and self.layout.is_prose(index)
            if paragraphs > _PARAGRAPHS or self._begins_section(index):
                break
            indices.append(index)
        return segments_of(self.layout, indices)

    @cached_property
    def head(self) -> list[Segment]:
        """The opening, down to the first running text below the title."""
        prose = (
            segment.index
            for segment in self.opening
            if segment.is_prose and segment.index >= self.title.stop
        )
        end = next(prose, len(self.layout.lines))
        return [segment for segment in self.opening if segment.index <= end]

    @cached_property
    def last(self) -> list[Segment]:
        """The last lines, whatever they are."""
        return segments_of(self.layout, self._own[-_LAST:])

    @cached_property
    def foot(self) -> list[Segment]:
        """The last furniture below them."""
        count = len(self.layout.lines)
        start = max(count - _FOOT, self._own[-1] + 1 if self._own else 0)
        return segments_of(self.layout, range(start, count))

    @cached_property
    def closing(self) -> list[Segment]:
        """What follows the last paragraph, a postscript aside."""
        segments = self.last
        postscripts = (
            place for place, segment in enumerate(segments) if place and _is_postscript(segment)
        )
        segments = segments[: next(postscripts, None)]
        text = [
            segment.index + 1
            for segment in segments
            if segment.is_prose or self._begins_section(segment.index)
        ]
        closings = [segment.index for segment in segments if segment.is_closing]
        start = min([*(text[-1:] or [0]), *closings[-1:]])
        return [
            segment
            for segment in segments
            if segment.index >= start and segment.index not in self.title
        ]

    @property
    def is_letter(self) -> bool:
        return any(segment.is_closing for segment in self.last)

    def section(self, kind: Cue) -> list[Segment]:
        """The first lines under the heading that is such a cue."""
        for index, heading in self._headings.items():
            words = heading.candidate.words
            if 1 < len(words) < 12 and Cued(words).equals(kind):
                end = min(index + 4, len(self.layout.lines))
                stop = next((i for i in range(index + 1, end) if i in self._headings), end)
                return segments_of(self.layout, range(index + 1, stop))
        return []

    def spans(self, field: Field) -> Iterator[tuple[int, Line, Span]]:
        """Those near the title, the nearest first; then those around the end of the text."""
        lines, own = self.layout.lines, self._own or [0]
        start = self.title.start if self.title else own[0]
        below = range(start, min(start + 30, len(lines)))
        above = range(start - 1, max(start - 5, -1), -1)
        last = range(max(own[-1] - 5, below.stop), min(own[-1] + 8, len(lines)))
        for index in (*below[:12], *above, *below[12:], *last):
            yield from ((index, lines[index], s) for s in lines[index].spans if s.field == field)

    def _begins_section(self, index: int) -> bool:
        """Authors and subtitles may look like headings, so it takes a number, a word or peers."""
        heading = self._headings.get(index)
        if heading is None:
            return False
        each = heading.candidate
        if each.numbers or Cued(each.words[:40]).equals(Cue.HEADING_WORD):
            return True
        is_value = each.line.spans or (each.line.level is None and _is_name_or_date(each.text))
        return not is_value and heading.peers > 1 and index > self.title.stop + 1


def _is_name_or_date(text: str) -> bool:
    return bool(find_dates(fold(text))) or any(name.kind == "known" for name in names_in(text)[:1])


def _is_postscript(segment: Segment) -> bool:
    return bool(Cued(segment.text[:8]).opening(Cue.POSTSCRIPT))
