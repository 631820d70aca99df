"""Which lines of text make one row of a table, where no rule says."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ingest.readers.pdf.phrases import CJK, Phrase, Row
from ingest.readers.pdf.tables.columns import columns_of, overlap
from ingest.readers.pdf.tables.marks import BULLET, is_value

_OPEN_ENDED = re.compile(r"(?:[,/&、・]|\w-|\b(?:and|or|of|for|in|to|the|with|by|on|from|per|at))$")
_Cells = dict[int, Phrase]
"""A line's texts by column. That in column 0 is its name."""


def _gaps(lines: Sequence[Row]) -> list[float]:
    return [lower.box.top - upper.box.bottom for upper, lower in pairwise(lines)]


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

    def rows(self, band: list[Row], bands: int, lines: int) -> list[list[Row]]:
        """The rows between two rules, in a table of so many bands and lines."""
        rules_part_rows = bands > 2 and len(band) < max(0.5 * lines, 4)
        if (rules_part_rows and not self._are_several(band)) or (bands > 1 and self._is_one(band)):
            return [band]
        return self._by_spacing(band) or self._by_wording(band)

    def _by_wording(self, lines: Sequence[Row]) -> list[list[Row]]:
        """Each line begins a row, unless its texts continue those above."""
        between_rows = self._gap_between_rows(lines)
        rows: list[list[Row]] = []
        above: _Cells = {}
        for clump in self._clumps(lines):
            firsts = {x: p for line in reversed(clump) for x, p in self._cells(line).items()}
            gap = clump[0].box.top - rows[-1][-1].box.bottom if rows else 0.0
            size = clump[0].size
            tighter = gap < between_rows - 0.12 * size
            if rows and self._continues(above, firsts, gap / size, tighter):
                rows[-1] += clump
            else:
                rows.append(clump)
                above = {}
            above |= {x: p for line in clump for x, p in self._cells(line).items()}
        return rows

    def _is_one(self, lines: Sequence[Row]) -> bool:
        """Whether the lines have one name between them, and no value under another."""
        names = sum(0 in self._cells(line) for line in lines)
        return names == 1 and not any(is_value(b.text) for _, _, b in self._stacked(lines))

    def _are_several(self, lines: Sequence[Row]) -> bool:
        """Whether lines between two rules of a ruled table are plainly more than one row."""
        full = [cells for line in lines if 0 in (cells := self._cells(line)) and len(cells) > 1]
        with_values = [cells for cells in full if self._values(cells)]
        if len(with_values) > 1:
            values = sum(len(self._values(cells)) for cells in with_values[1:])
            return values > 1 and not all(
                self._wraps(a[0], b[0], 0) for a, b in pairwise(with_values)
            )
        return len(full) > 1 and any(self._begins_anew(*pair) for pair in pairwise(lines))

    def _by_spacing(self, lines: Sequence[Row]) -> list[list[Row]] | None:
        """The rows that space sets apart, if all the lines that it leaves together are wrapped."""
        size, gaps = lines[0].size, _gaps(lines)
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
        plausible = stacked and wrapped >= 0.9 * len(stacked) and named > 0.6 * len(rows)
        return rows if plausible else None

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
        """Lines that overlap in height, and so are of one row."""
        clumps = [[lines[0]]]
        for upper, lower in pairwise(lines):
            cells = self._cells(lower)
            taken = {x for line in clumps[-1] for x in self._values(self._cells(line))}
            if (
                overlap(upper, lower)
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

    def _gap_between_rows(self, lines: Sequence[Row]) -> float:
        """The usual gap above a line that has a name and something beside it."""
        cells = map(self._cells, lines[1:])
        above = sorted(g for g, c in zip(_gaps(lines), cells, strict=True) if 0 in c and len(c) > 1)
        return above[len(above) // 2] if above else 0.0

    def _continues(self, above: _Cells, cells: _Cells, gap: float, tighter: bool) -> bool:
        """`gap` is in ems; `tighter` says that it is less than is usual between rows."""
        shared = above.keys() & cells.keys()
        if any(is_value(above[x].text) and is_value(cells[x].text) for x in shared):
            return False
        spans = any(len(columns_of(p, self.places)) > 1 for p in (*above.values(), *cells.values()))
        if gap > 0.75 or (spans and above.keys() != cells.keys() != {0}):
            return False
        overflow = all(
            self._is_full(above[x], cells[x], x) or _OPEN_ENDED.search(above[x].text)
            for x in shared
        )
        if 0 not in cells:
            plausible = tighter or len(shared) == 1 or (bool(shared) and overflow)
            return plausible and not self._values({x: cells[x] for x in shared})
        if 0 not in above:
            return tighter and not shared
        if above[0].bold != cells[0].bold or above[0].text.endswith(":"):
            return False
        if self._values({x: cells[x] for x in shared}):
            return False
        wraps = self._wraps(above[0], cells[0], 0)
        if len(shared) > 1:
            both_wrap = len(shared) == 2 and all(self._wraps(above[x], cells[x], x) for x in shared)
            return both_wrap or (overflow and (wraps or tighter))
        if wraps:
            return True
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
