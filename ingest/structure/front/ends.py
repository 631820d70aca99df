"""The two ends of a document, where its creator, date and addressees stand."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from ingest.structure.cues import Cue, Cued
from ingest.structure.front.cells import Cell, cells_of
from ingest.structure.headings.depths import Heading
from ingest.structure.layout import Layout
from ingest.structure.line import Field, Line, Span
from ingest.structure.typography import has_columns

_ABOVE_TITLE = 25
_OPENING = 40
_CLOSING = 14
_NEAR_TITLE = 30


class Ends:
    def __init__(self, layout: Layout, title: range, headings: Mapping[int, Heading]) -> None:
        self.layout = layout
        self.title = title
        self._headings = headings
        self._own = [i for i, line in enumerate(layout.lines) if line.zone != "furniture"]
        self.is_markup = any(line.block for line in layout.lines[:50])

    @cached_property
    def opening(self) -> list[Cell]:
        """Around the title, down to the first section."""
        above = [i for i in self._own if i < self.title.start][-_ABOVE_TITLE:]
        below = []
        for index in self._own[len([i for i in self._own if i < self.title.stop]) :][:_OPENING]:
            if self._begins_section(index):
                break
            below.append(index)
        return cells_of(
            self.layout, (*above[-3 if self._is_templated else 0 :], *self._beside_title, *below)
        )

    @cached_property
    def last(self) -> list[Cell]:
        """The last lines, whatever they are."""
        return cells_of(self.layout, self._own[-_CLOSING:])

    @cached_property
    def foot(self) -> list[Cell]:
        """The furniture below them."""
        count = len(self.layout.lines)
        return cells_of(self.layout, range(max(count - 6, *self._own[-1:], -1) + 1, count))

    @cached_property
    def closing(self) -> list[Cell]:
        """What follows the last paragraph, a postscript aside."""
        cells = self.last
        for place, cell in enumerate(cells):
            if Cued(cell.text[:8]).opening(Cue.POSTSCRIPT) and place:
                cells = cells[:place]
                break
        last_text = max(
            (cell.index for cell in cells if cell.is_prose or self._begins_section(cell.index)),
            default=-1,
        )
        closings = [cell.index for cell in cells if cell.cues.equals(Cue.CLOSING)]
        start = min(last_text + 1, *closings[-1:]) if closings else last_text + 1
        return [cell for cell in cells if cell.index >= start and cell.index not in self.title]

    @property
    def is_letter(self) -> bool:
        return any(cell.cues.equals(Cue.CLOSING) for cell in self.last)

    def is_past_head(self, cell: Cell) -> bool:
        """Whether running text stands between the title and it."""
        return cell.index > self._first_prose

    def section(self, kind: Cue) -> list[Cell]:
        """The first lines under the heading that is such a cue."""
        for index, heading in self._headings.items():
            words = heading.candidate.words
            if 1 < len(words) < 12 and Cued(words).equals(kind):
                end = min(index + 4, len(self.layout.lines))
                stop = next((i for i in range(index + 1, end) if i in self._headings), end)
                return cells_of(self.layout, range(index + 1, stop))
        return []

    def spans(self, field: Field) -> Iterator[tuple[int, Line, Span]]:
        """Those near the title, nearest first; then those at the end of the text."""
        lines, start = (
            self.layout.lines,
            self.title.start if self.title else next(iter(self._own), 0),
        )
        below = range(start, min(start + _NEAR_TITLE, len(lines)))
        above = range(start - 1, max(start - 5, -1), -1)
        end = self._own[-1] if self._own else 0
        last = range(max(end - 5, below.stop), min(end + 8, len(lines)))
        for index in (*below[:12], *above, *below[12:], *last):
            yield from ((index, lines[index], s) for s in lines[index].spans if s.field == field)

    @property
    def _beside_title(self) -> range:
        """The title's line, if it has further columns."""
        shared = self.title and has_columns(self.layout.lines[self.title.start].text)
        return self.title[:1] if shared else range(0)

    @cached_property
    def _is_templated(self) -> bool:
        return (
            bool(self.title)
            and self.layout.lines[self.title.start].level == 1
            and self.is_markup
            and len(self._own) < len(self.layout.lines)
        )

    @cached_property
    def _first_prose(self) -> int:
        prose = (c.index for c in self.opening if c.is_prose and c.index >= self.title.stop)
        return next(prose, len(self.layout.lines))

    def _begins_section(self, index: int) -> bool:
        """DocBook sets authors as headings, so one needs a number or text below it."""
        heading = self._headings.get(index)
        if heading is None:
            return False
        each = heading.candidate
        if (each.marker and each.marker.numbers) or Cued(each.words[:40]).equals(Cue.HEADING_WORD):
            return True
        return not each.line.spans and heading.peers > 1 and index > self.title.stop + 1
