"""From a reader's cells to a table with its headers and orientation."""

from collections.abc import Iterator

from ingest.tables.grid import Cell, Grid, is_title, transposed
from ingest.tables.headers import count_header_columns, count_header_rows
from ingest.tables.orientation import find_orientation
from ingest.tables.table import Span, Table

_ROWS_TO_JUDGE_BY = 60


def build_table(grid: Grid, caption: str | None = None, page: int | None = None) -> Table | None:
    """The table, without blank rows and columns; None if it is less than two by two.

    Rows may differ in length. A cell that spans is the same object at each of its positions.
    """
    width = max(map(len, grid), default=0)
    grid = [[*row, *(Cell() for _ in range(width - len(row)))] for row in grid]
    grid = transposed(_with_text(transposed(_with_text(grid))))
    if len(grid) < 2 or len(grid[0]) < 2:
        return None
    title_rows = int(len(grid) > 2 and is_title(grid[0]))
    sample = grid[title_rows:_ROWS_TO_JUDGE_BY]
    header_rows = count_header_rows(sample)
    header_columns = count_header_columns(sample, header_rows)
    places = _places(grid)
    return Table(
        rows=tuple(
            tuple(cell.text if places[cell][0] == (y, x) else None for x, cell in enumerate(row))
            for y, row in enumerate(grid)
        ),
        header_rows=title_rows + header_rows,
        header_columns=header_columns,
        orientation=find_orientation(sample, header_rows, header_columns),
        caption=caption or None,
        page=page,
        spans=tuple(_spans(places)),
    )


def _with_text(lines: Grid) -> Grid:
    """The rows, or the columns, in which a text begins."""
    seen: set[Cell] = set()
    kept = []
    for line in lines:
        if any(cell.text and cell not in seen for cell in line):
            kept.append(line)
            seen.update(line)
    return kept


def _places(grid: Grid) -> dict[Cell, list[tuple[int, int]]]:
    places: dict[Cell, list[tuple[int, int]]] = {}
    for y, row in enumerate(grid):
        for x, cell in enumerate(row):
            places.setdefault(cell, []).append((y, x))
    return places


def _spans(places: dict[Cell, list[tuple[int, int]]]) -> Iterator[Span]:
    for covered in places.values():
        if len(covered) > 1:
            (top, left), (bottom, right) = covered[0], covered[-1]
            yield Span(top, left, bottom - top + 1, max(right - left + 1, 1))
