"""The rows of `table-cells` as grids to draw."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from hub.sparql.rows import Row

_MOST_POSITIONS = 20_000


class ShownCell(NamedTuple):
    text: str = ""
    rows: int = 1
    columns: int = 1
    is_header: bool = False


class Grid(NamedTuple):
    caption: str
    page: str
    rows: list[list[ShownCell]]


def grids(cells: Sequence[Row]) -> Iterator[Grid]:
    for _, group in groupby(cells, key=lambda cell: cell["table"]):
        found = list(group)
        placed = {
            (int(c["row"]), int(c["column"])): ShownCell(
                c["text"], int(c["rowSpan"]), int(c["columnSpan"]), c["header"] == "true"
            )
            for c in found
        }
        yield Grid(found[0]["caption"], found[0]["page"], list(_rows(placed)))


def _rows(placed: dict[tuple[int, int], ShownCell]) -> Iterator[list[ShownCell]]:
    """Empty cells are not stored, so each position that nothing holds or spans gets one."""
    width = max(column + cell.columns - 1 for (_, column), cell in placed.items())
    height = min(max(row for row, _ in placed), _MOST_POSITIONS // width + 1)
    taken_until = dict.fromkeys(range(1, width + 1), 0)
    for row in range(1, height + 1):
        drawn = []
        for column in range(1, width + 1):
            if taken_until[column] < row:
                drawn.append(cell := placed.get((row, column), ShownCell()))
                taken_until |= dict.fromkeys(
                    range(column, column + cell.columns), row + cell.rows - 1
                )
        yield drawn
