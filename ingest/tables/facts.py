"""A table as facts: the voltage (attribute) of battery A (item) is 1.5V (value)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ingest.tables.attributes import heads_units, is_unit, unit_of
from ingest.tables.grid import Cell, Grid, distinct, is_band, is_count, is_title, transposed
from ingest.tables.likeness import is_missing, share
from ingest.tables.quantity import Quantity, parse_quantity, writes_decimal_commas
from ingest.tables.table import Table


@dataclass(frozen=True)
class Name:
    """What the headers call a row or a column."""

    parts: tuple[str, ...] = ()
    """From the outermost header inwards: Sales, 2003."""
    kind: str = ""
    """What the table's corner calls all such names: Battery, for A and B."""

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __str__(self) -> str:
        return " / ".join(self.parts)


@dataclass(frozen=True)
class Fact:
    row: int
    column: int
    """Where its cell begins, counted from 0. A cell that spans states several facts."""
    item: Name
    """Empty if the table describes one thing and does not name it."""
    attribute: Name
    value: str
    quantity: Quantity | None


def facts_of(table: Table, first_part: Table | None = None) -> Iterator[Fact]:
    """A table that continues another takes its head from the first part."""
    grid, places = _grid(table)
    body = grid[table.header_rows :]
    top = (
        _grid(first_part)[0][: first_part.header_rows] if first_part else grid[: table.header_rows]
    )
    head = [row for row in top if not is_title(row)]
    in_rows = table.orientation == "items-in-rows"
    stub = _stub(body, table.header_columns)
    corner = head[-1][stub[-1]].text if head and stub else ""
    columns = [
        Name(tuple(c.text for c in distinct([row[x] for row in head])), "" if in_rows else corner)
        for x in range(len(grid[0]))
    ]
    # Where the rows are attributes, a column may give their units.
    units = [x for x, name in enumerate(columns) if not in_rows and heads_units(str(name))]
    decimal_comma = writes_decimal_commas([cell.text for row in body for cell in row])
    title = next((row[0].text for row in top if is_title(row)), table.caption)
    sole_item = Name((title,) if title and len(columns) == 2 else ())
    for row, name in _named_rows(body, stub, corner if in_rows else ""):
        headers = [row[x] for x in (*stub, *units)]
        for cell, column in zip(row, columns, strict=True):
            item, attribute = (name, column) if in_rows else (column or sole_item, name)
            if cell in headers or not attribute or is_missing(cell.text):
                continue
            quantity = parse_quantity(cell.text, decimal_comma=decimal_comma)
            if quantity and not quantity.unit:
                given = [row[x].text for x in units if not is_missing(row[x].text)]
                quantity = replace(quantity, unit=given[0] if given else _unit(attribute, item))
            yield Fact(*places[cell], item, attribute, cell.text, quantity)


def _grid(table: Table) -> tuple[Grid, dict[Cell, tuple[int, int]]]:
    grid = [[Cell(text or "") for text in row] for row in table.rows]
    places = {cell: (y, x) for y, row in enumerate(grid) for x, cell in enumerate(row)}
    for span in table.spans:
        cell = grid[span.row][span.column]
        for row in grid[span.row : span.row + span.rows]:
            row[span.column : span.column + span.columns] = [cell] * span.columns
    return grid, places


def _stub(body: Grid, header_columns: int) -> range:
    """The columns that name the rows. A running number names nothing if a name follows it."""
    columns = transposed(body)
    if (
        header_columns == 1 < len(columns) - 1
        and is_count(columns[0])
        and share(columns[1], "text") > 0.8
    ):
        return range(1, 2)
    return range(header_columns)


def _named_rows(body: Grid, stub: range, kind: str) -> Iterator[tuple[Sequence[Cell], Name]]:
    """A blank header repeats the one above. Rows of one name are told apart by their bands."""
    named: list[tuple[Sequence[Cell], str, tuple[str, ...]]] = []
    band = ""
    above = [Cell() for _ in stub]
    for row in body:
        if is_band(row):
            band = distinct(row)[0].text
            above = [row[x] for x in stub]
            continue
        first = next((i for i, x in enumerate(stub) if row[x].text), len(stub))
        above = [*above[:first], *(row[x] for x in stub[first:])]
        named.append((row, band, tuple(cell.text for cell in distinct(above))))
    bands = Counter(parts for _, parts in {(band, parts) for _, band, parts in named})
    for row, band, parts in named:
        yield row, Name((band, *parts) if band and bands[parts] > 1 else parts, kind)


def _unit(attribute: Name, item: Name) -> str:
    """From the nearest header that gives one: in brackets, or as a header row of its own."""
    if len(attribute.parts) > 1 and is_unit(attribute.parts[-1]):
        return attribute.parts[-1]
    headers = (*reversed(attribute.parts), *reversed(item.parts))
    return next(filter(None, map(unit_of, headers)), "")
