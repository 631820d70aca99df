"""Which lines of text make one row of a table, where no rule says."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ingest.pdf.phrases import CJK, Phrase, Row
from ingest.pdf.tables.columns import columns_of
from ingest.pdf.tables.marks import BULLET, is_value

_OPEN_ENDED = re.compile(r"(?:[,/&、・]|\w-|\b(?:and|or|of|for|in|to|the|with|by|on|from|per|at))$")
_Cells = dict[int, Phrase]


@dataclass(frozen=True)
class Records:
    places: Sequence[float]
    widths: dict[int, float]
    """Of the widest text in each column."""
    lower_case: frozenset[int]
    """The columns whose cells begin in lower case anyway, as names of commands do."""

    @classmethod
    def of(cls, lines: Sequence[Row], places: Sequence[float]) -> "Records":
        columns: dict[int, list[Phrase]] = {}
        for line in lines:
            for phrase in line.phrases:
                if len(reach := columns_of(phrase, places)) == 1:
                    columns.setdefault(reach[0], []).append(phrase)
        return cls(
            places,
            {x: max(p.box.width for p in column) for x, column in columns.items()},
            frozenset(
                x
                for x, column in columns.items()
                if sum(p.text[0].islower() for p in column)
                > 4 * sum(p.text[0].isupper() for p in column)
            ),
        )

    def split(self, lines: Sequence[Row]) -> list[list[Row]]:
        """Lines with no rule between them, as rows."""
        gaps = [b.box.top - a.box.bottom for a, b in pairwise(lines)]
        if spaced := self._by_spacing(lines, gaps):
            return spaced
        between_rows = self._gap_between_rows(lines, gaps)
        rows: list[list[Row]] = []
        above: _Cells = {}
        for clump in self._clumps(lines):
            firsts = {x: p for line in reversed(clump) for x, p in self._cells(line).items()}
            gap = clump[0].box.top - rows[-1][-1].box.bottom if rows else 0.0
            size = clump[0].size
            if rows and self._continues(
                above, firsts, gap / size, gap < between_rows - 0.12 * size
            ):
                rows[-1] += clump
            else:
                rows.append(clump)
                above = {}
            above |= {x: p for line in clump for x, p in self._cells(line).items()}
        return rows

    def are_several(self, lines: Sequence[Row]) -> bool:
        """Whether lines between two rules of a ruled table are plainly more than one row."""
        full = [cells for line in lines if 0 in (cells := self._cells(line)) and len(cells) > 1]
        with_values = [cells for cells in full if self._values(cells)]
        if len(with_values) > 1:
            values = sum(len(self._values(cells)) for cells in with_values[1:])
            return values > 1 and not all(
                self._wraps(a[0], b[0], 0) for a, b in pairwise(with_values)
            )
        return len(full) > 1 and any(self._begins_anew(*pair) for pair in pairwise(lines))

    def _by_spacing(self, lines: Sequence[Row], gaps: Sequence[float]) -> list[list[Row]] | None:
        """The rows that space sets apart, if all the lines that it leaves together are wrapped."""
        size = lines[0].size
        leading = min((gap for gap in gaps if gap > -0.15 * size), default=0.0)
        if any(gap < -0.15 * size for gap in gaps):
            leading = min(leading, 0.25 * size)
        rows = [[lines[0]]]
        for line, gap in zip(lines[1:], gaps, strict=True):
            if gap > leading + 0.2 * size:
                rows.append([])
            rows[-1].append(line)
        stacked = [pair for row in rows for pair in self._stacked(row)]
        if len(rows) < 2 or any(is_value(a.text) and is_value(b.text) for _, a, b in stacked):
            return None
        wrapped = sum(self._is_full(a, b, x) or self._wraps(a, b, x) for x, a, b in stacked)
        named = sum(any(0 in self._cells(line) for line in row) for row in rows)
        return (
            rows if stacked and wrapped >= 0.9 * len(stacked) and named > 0.6 * len(rows) else None
        )

    def _stacked(self, lines: Sequence[Row]) -> Iterator[tuple[int, Phrase, Phrase]]:
        """Each phrase that has one above it in its column: the column, the upper and the lower."""
        above: _Cells = {}
        for cells in map(self._cells, lines):
            yield from ((x, above[x], phrase) for x, phrase in cells.items() if x in above)
            above |= cells

    def _begins_anew(self, upper: Row, lower: Row) -> bool:
        """After some space, a name and texts beside it start on one line."""
        gap = (lower.box.top - upper.box.bottom) / lower.size
        cells = self._cells(lower)
        resumes = 0 not in self._cells(upper) and gap > 0.4
        return 0 in cells and ((len(cells) > 2 and gap > 0.9) or (len(cells) > 1 and resumes))

    def _clumps(self, lines: Sequence[Row]) -> list[list[Row]]:
        """Lines that overlap in height, as a cell does that is centred beside one of two lines."""
        clumps = [[lines[0]]]
        for upper, lower in pairwise(lines):
            cells = self._cells(lower)
            overlaps = lower.box.top - upper.box.bottom < -0.15 * lower.size
            taken = {x for line in clumps[-1] for x in self._values(self._cells(line))}
            if (
                overlaps
                and cells.keys().isdisjoint(self._cells(upper))
                and not taken & self._values(cells)
            ):
                clumps[-1].append(lower)
            else:
                clumps.append([lower])
        return clumps

    def _cells(self, line: Row) -> _Cells:
        return {columns_of(phrase, self.places)[0]: phrase for phrase in line.phrases}

    def _values(self, cells: _Cells) -> set[int]:
        return {x for x, p in cells.items() if x and is_value(p.text) and p.text[0] not in "(["}

    def _gap_between_rows(self, lines: Sequence[Row], gaps: Sequence[float]) -> float:
        """The usual gap above a line that has a name and something beside it."""
        cells = map(self._cells, lines[1:])
        above = sorted(g for g, c in zip(gaps, cells, strict=True) if 0 in c and len(c) > 1)
        return above[len(above) // 2] if above else 0.0

    def _continues(self, above: _Cells, cells: _Cells, gap: float, tighter: bool) -> bool:
        shared = above.keys() & cells.keys()
        if any(is_value(above[x].text) and is_value(cells[x].text) for x in shared):
            return False
        spans = any(len(columns_of(p, self.places)) > 1 for p in (*above.values(), *cells.values()))
        if gap > 0.75 or (spans and above.keys() != cells.keys() != {0}):
            return False
        if 0 not in cells:
            return bool(shared or tighter) and not self._values({x: cells[x] for x in shared})
        if 0 not in above:
            return tighter and not shared
        if above[0].bold != cells[0].bold or above[0].text.endswith(":"):
            return False
        if self._values({x: cells[x] for x in shared}):
            return False
        if self._wraps(above[0], cells[0], 0):
            return all(
                self._is_full(above[x], cells[x], x) or self._wraps(above[x], cells[x], x)
                for x in shared
            )
        if len(shared) > 1:
            return tighter and all(self._is_full(above[x], cells[x], x) for x in shared)
        hangs = cells[0].box.left > above[0].box.left + 0.2 * cells[0].size
        ends_row = len(cells) == 1 and len(above) > 1
        return self._is_full(above[0], cells[0], 0) and (tighter or (hangs and ends_row))

    def _wraps(self, upper: Phrase, lower: Phrase, column: int) -> bool:
        """Whether the wording runs on from one line to the next."""
        if _OPEN_ENDED.search(upper.text) or upper.text.count("(") > upper.text.count(")"):
            return True
        first = lower.text[0]
        in_brackets = first in "(（" and lower.text[-1] in ")）"
        return in_brackets or (first.islower() and column not in self.lower_case)

    def _is_full(self, upper: Phrase, lower: Phrase, column: int) -> bool:
        """Whether the lower line's first word would not have fitted on the upper."""
        if BULLET.match(lower.text) and not lower.text[0].isalpha():
            return False
        word = lower.size if CJK.match(lower.text) else lower.words[0].box.width
        return upper.box.width + word + 1.5 * lower.size > self.widths.get(column, 0)
