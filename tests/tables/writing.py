"""Tables written as text: `<` and `^` continue the cell to the left and the one above."""

from ingest.tables.build import build_table
from ingest.tables.grid import Cell


def table(text, caption=None):
    grid = []
    for line in text.strip().splitlines():
        row = []
        for x, cell in enumerate(part.strip() for part in line.split("|")):
            row.append(row[-1] if cell == "<" else grid[-1][x] if cell == "^" else Cell(cell))
        grid.append(row)
    return build_table(grid, caption)
