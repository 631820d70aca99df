"""Whether a table's items are its rows or its columns."""

from ingest.tables.attributes import heads_attributes, heads_units, names_attributes
from ingest.tables.grid import Grid, is_band, transposed
from ingest.tables.likeness import share, uniformity
from ingest.tables.table import Orientation

_PRIOR_FOR_ROWS = 0.15
"""Most tables list their items downwards, so the evidence for columns has to be clear."""


def find_orientation(grid: Grid, header_rows: int, header_columns: int) -> Orientation:
    body = [row for row in grid[header_rows:] if not is_band(row)]
    if not body or not header_columns:
        return "items-in-rows"
    values = [row[header_columns:] for row in body]
    along_rows, along_columns = uniformity(values), uniformity(transposed(values))
    stub = [row[header_columns - 1] for row in body]
    head = [row[header_columns:] for row in grid[:header_rows]]
    corner = grid[header_rows - 1][0].text if header_rows else ""

    # Each term is evidence for items in columns, or against it if negative.
    evidence = 0.4 * (names_attributes(stub) - max(map(names_attributes, head), default=0))
    # Texts differ anyway, so a single row or column of them tells nothing.
    if (
        min(len(values), len(values[0])) > 1
        or share([c for row in values for c in row], "text") < 0.7
    ):
        evidence += along_rows - along_columns
    # In a series, the times are the items.
    evidence += 0.25 * (share(head[0] if head else (), "period") - share(stub, "period"))
    if len(values[0]) == 1 and not header_rows:
        evidence += 0.25  # names and values, with no word on what the values are
    if header_rows and not corner and header_columns == 1:
        evidence += 0.1  # the items' column would have a name; that of the attributes needs none
    if heads_attributes(corner):
        # As in a data sheet: Parameter, Min, Max, Unit.
        evidence += 1.0 if any(heads_units(cell.text) for cell in head[-1]) else 0.15
    return "items-in-columns" if evidence > _PRIOR_FOR_ROWS else "items-in-rows"
