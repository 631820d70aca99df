"""How many of a table's first rows and columns name the others."""

from collections.abc import Sequence
from itertools import takewhile

from ingest.tables.attributes import names_attributes
from ingest.tables.grid import Cell, Grid, distinct, is_band, is_count, transposed
from ingest.tables.likeness import likeness, look, looks, share

_MOST_HEADER_ROWS = 5
_MOST_HEADER_COLUMNS = 3
_LONGEST_HEADER = 70
"""Above a column of text; in bytes of UTF-8, where a kanji says as much as three letters."""


def count_header_rows(grid: Grid) -> int:
    if declared := _declared(grid):
        return declared
    if _starts_with_data(grid):
        return 0
    count = 1
    while count < min(_MOST_HEADER_ROWS, len(grid) - 1) and _continues_header(grid, count):
        count += 1
    return count


def count_header_columns(grid: Grid, header_rows: int) -> int:
    body = [row for row in grid[header_rows:] if not is_band(row)]
    if not body or len(grid[0]) < 2:
        return 0
    columns = transposed(body)
    if declared := _declared(columns):
        return declared
    count = 1
    while count < min(_MOST_HEADER_COLUMNS, len(columns) - 1):
        under_one_head = header_rows and grid[header_rows - 1][count] is grid[header_rows - 1][0]
        if not (under_one_head or _subdivides(columns[count], columns[count - 1])):
            break
        count += 1
    return count


def _declared(lines: Grid) -> int:
    """The leading rows or columns whose texts are all marked as headers, unless all are."""
    count = len(list(takewhile(lambda line: all(c.header for c in distinct(line)), lines)))
    return count if count < len(lines) else 0


def _starts_with_data(grid: Grid) -> bool:
    first, *body = grid
    if not body:
        return True
    if not first[0].text or is_band(first) or _stands_out(first[1:], body[-1][1:]):
        return False
    if _is_list_of_properties(grid):
        return True
    values = list(zip(first[1:], transposed(body)[1:], strict=True))
    if any(_is_as_wordy(head, column) for head, column in values):
        return True
    # A header does not look like the numbers under it, unless it counts: 1, 2, 3.
    numeric = [(look(head.text), looks(cells)[0]) for head, cells in values if _numeric(cells)]
    return bool(numeric) and not is_count(first[1:]) and all(likeness(*n) > 0.7 for n in numeric)


def _is_as_wordy(head: Cell, column: Sequence[Cell]) -> bool:
    """A sentence above sentences is one of them."""
    lengths = sorted(len(cell.text.encode()) for cell in distinct(column))
    long = len(head.text.encode()) > _LONGEST_HEADER and not head.bold
    return long and bool(lengths) and lengths[len(lengths) // 2] > _LONGEST_HEADER / 2


def _is_list_of_properties(grid: Grid) -> bool:
    """Two columns, a name and its value on every row, the first row too."""
    if len(grid[0]) != 2:
        return False
    names, values = transposed(grid)
    if all(name.header or name.text.endswith((":", "：")) for name in distinct(names)):
        return True
    if look(values[0].text).kind == "number":
        return True
    return _stands_out(names, values) or (
        names_attributes(names[:1]) > 0
        and names_attributes(names[1:]) >= 0.5
        and not names_attributes(values[:1])
    )


def _continues_header(grid: Grid, index: int) -> bool:
    above, row, below = grid[index - 1], grid[index], grid[index + 1 :]
    if is_band(row):
        return False
    if any(cell is upper and cell.text for cell, upper in zip(row, above, strict=True)):
        return True
    over_numbers = [
        cell for cell, column in zip(row, transposed(below), strict=True) if _numeric(column)
    ]
    holds_data = share(over_numbers, "number") > 0.5 and not is_count(row[1:])
    if _splits_a_span(row, above):
        return not (holds_data and row[0].text)
    names_numbers = bool(looks(over_numbers)) and not share(over_numbers, "number")
    return names_numbers and (not row[0].text or _stands_out(row[1:], below[0][1:]))


def _splits_a_span(row: Sequence[Cell], above: Sequence[Cell]) -> bool:
    first = 0 if is_band(above) else 1
    return any(
        above[i] is above[i + 1] and above[i].text and row[i] is not row[i + 1] and row[i + 1].text
        for i in range(first, len(row) - 1)
    )


def _subdivides(column: Sequence[Cell], groups: Sequence[Cell]) -> bool:
    """Whether a column of words tells apart the rows that the column before it groups."""
    return len(distinct(groups)) <= 0.6 * len(distinct(column)) and share(column, "text") > 0.7


def _stands_out(cells: Sequence[Cell], others: Sequence[Cell]) -> bool:
    texts = distinct(cells)
    return bool(texts) and all(c.bold for c in texts) and not any(c.bold for c in distinct(others))


def _numeric(column: Sequence[Cell]) -> bool:
    return share(column, "number") > 0.6
