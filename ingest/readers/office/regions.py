"""Where a sheet's tables are, among its titles, notes and blank rows."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ingest.readers.office.parts import Cells
from ingest.tables.table import Span

_NUMBER = re.compile(r"[-−+△▲]?[$€£¥￥]?\d[\d\s.,:/%-]*[€円]?")
_YEAR = re.compile(r"(?:19|20)\d\d")
_LONGEST_CAPTION = 300


@dataclass(frozen=True)
class Region:
    start: int
    cells: Cells
    caption: str


def find_regions(cells: Cells) -> Iterator[Region]:
    sheet = _Sheet(cells)
    above = 0
    for group in sheet.groups():
        start, end = sheet.start_of(group), group[-1] + 1
        if end - start < 2:
            continue
        titles = (text for row in cells.rows[above:start] for text in row if text)
        caption = " ".join(titles)[:_LONGEST_CAPTION]
        yield from (Region(start, each, caption) for each in sheet.side_by_side(start, end))
        above = sheet.after_notes(end)


class _Sheet:
    def __init__(self, cells: Cells) -> None:
        self._rows = cells.rows
        self._filled = [[x for x, text in enumerate(row) if text] for row in cells.rows]
        self._merges: dict[int, list[Span]] = defaultdict(list)
        for merge in cells.merges:
            self._merges[merge.row].append(merge)

    def groups(self) -> list[list[int]]:
        """The rows of several texts, by table. A blank row alone does not end one."""
        wide = [y for y, columns in enumerate(self._filled) if len(columns) > 1]
        groups = [wide[:1]] if wide else []
        for last, y in pairwise(wide):
            if not all(self._filled[last:y]) and self._begins_table(y, groups[-1]):
                groups.append([])
            groups[-1].append(y)
        return groups

    def _begins_table(self, y: int, above: list[int]) -> bool:
        row, first, last = self._rows[y], self._rows[above[0]], self._rows[above[-1]]
        columns, columns_above = self._filled[y], self._filled[above[-1]]
        if row == first or max(len(self._filled[each]) for each in above[:20]) * 2 <= len(columns):
            return True
        numbers = [text for text in row if _NUMBER.fullmatch(text)]
        if numbers and not (len(numbers) > 1 and all(map(_YEAR.fullmatch, numbers))):
            return False
        is_below_a_label = len(above) == 1 and len(columns_above) == 2
        if is_below_a_label or any(_NUMBER.fullmatch(last[x]) for x in columns_above):
            return any(map(_NUMBER.fullmatch, self._rows[y + 1] if self._rows[y + 1 :] else ()))
        # Among words, only a title or a wide gap tells a new table from a new group of rows.
        return y - above[-1] > 2 and columns != columns_above and len(above) > 1

    def start_of(self, group: list[int]) -> int:
        """Below a title with a unit or a date beside it, and above a header over some columns."""
        widest = max(len(self._filled[y]) for y in group)
        left = min(self._filled[y][0] for y in group)
        start = next(y for y in group if not self._is_title(y, widest, left))
        while start and self._heads_columns(start - 1, left):
            start -= 1
        return start

    def _is_title(self, y: int, widest: int, left: int) -> bool:
        columns = self._filled[y]
        spans = any(merge.column > left or merge.rows > 1 for merge in self._merges[y])
        return len(columns) == 2 and widest > 3 and columns[0] <= left + 1 and not spans

    def _heads_columns(self, y: int, left: int) -> bool:
        columns = self._filled[y]
        spans = any(merge.column in columns for merge in self._merges[y])
        return spans and columns[0] > left

    def after_notes(self, end: int) -> int:
        """The lines right below a table are its notes, and no caption of the next."""
        return next((y for y in range(end, len(self._rows)) if not self._filled[y]), end)

    def side_by_side(self, start: int, end: int) -> Iterator[Cells]:
        """A blank column parts two tables if, after numbers, another column of names follows."""
        rows = [y for y in range(start, end) if self._filled[y]]
        texts: dict[int, list[str]] = defaultdict(list)
        for y in rows:
            for x in self._filled[y]:
                texts[x].append(self._rows[y][x])
        columns, first = sorted(texts), 0
        for at, (last, x) in enumerate(pairwise(columns[:-1]), 1):
            is_apart = x - last > 1 and at - first > 1 and columns[at + 1] - x == 1
            names_follow = _are_numbers(texts[last]) and not _are_numbers(texts[x])
            names_follow &= _are_numbers(texts[x + 1]) and len(texts[x]) >= len(texts[x + 1])
            if is_apart and (names_follow or texts[x][0] == texts[columns[first]][0]):
                yield self._cut(rows, columns[first:at])
                first = at
        yield self._cut(rows, columns[first:])

    def _cut(self, rows: list[int], columns: list[int]) -> Cells:
        merges = [
            _among(merge, rows, columns)
            for y in rows
            for merge in self._merges.get(y, ())
            if merge.column in self._filled[y] and columns[0] <= merge.column <= columns[-1]
        ]
        own = (self._rows[y] for y in rows)
        return Cells([[row[x] for x in columns if x < len(row)] for row in own], merges)


def _among(merge: Span, rows: list[int], columns: list[int]) -> Span:
    y, x = bisect_left(rows, merge.row), bisect_left(columns, merge.column)
    bottom = bisect_left(rows, merge.row + merge.rows)
    return Span(y, x, bottom - y, bisect_left(columns, merge.column + merge.columns) - x)


def _are_numbers(texts: list[str]) -> bool:
    return sum(bool(_NUMBER.match(text)) for text in texts) * 2 >= len(texts) > 0
