"""From a reader's cells to a table with its headers and orientation."""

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
    grid, places = _rectangles(grid)
    title_rows = int(len(grid) > 2 and is_title(grid[0]))
    sample = grid[title_rows:_ROWS_TO_JUDGE_BY]
    header_rows = count_header_rows(sample)
    header_columns = count_header_columns(sample, header_rows)
    texts = {(span.row, span.column): cell.text for cell, span in places.items()}
    return Table(
        rows=tuple(tuple(texts.get((y, x)) for x in range(len(row))) for y, row in enumerate(grid)),
        header_rows=title_rows + header_rows,
        header_columns=header_columns,
        orientation=find_orientation(sample, header_rows, header_columns),
        caption=caption or None,
        page=page,
        spans=tuple(span for span in places.values() if span.rows * span.columns > 1),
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


def _rectangles(grid: Grid) -> tuple[Grid, dict[Cell, Span]]:
    """Where each cell stands. One that is no rectangle keeps that at its top left."""
    rows = [list(row) for row in grid]
    places: dict[Cell, Span] = {}
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            span = places.get(cell)
            if span and not (y < span.row + span.rows and 0 <= x - span.column < span.columns):
                row[x], span = Cell(), None
            if not span:
                places[row[x]] = _rectangle(rows, y, x)
    return rows, places


def _rectangle(rows: list[list[Cell]], y: int, x: int) -> Span:
    right, bottom = x + 1, y + 1
    while right < len(rows[y]) and rows[y][right] is rows[y][x]:
        right += 1
    while bottom < len(rows) and rows[bottom][x:right] == rows[y][x:right]:
        bottom += 1
    return Span(y, x, bottom - y, right - x)
