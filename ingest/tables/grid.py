"""What a reader knows of a table: which cell stands at each position."""

from collections.abc import Sequence
from dataclasses import dataclass

from ingest.values.runs import in_full, standing


@dataclass(frozen=True, eq=False, slots=True)
class Cell:
    """Cells are compared by identity: one that spans stands at every position that it covers."""

    text: str = ""
    header: bool = False
    """The format itself calls it a header: a `th`, or a row that Word repeats on each page."""
    bold: bool = False


def cell_text(text: str) -> str:
    """What stands. If all is struck out it stays, marked, as an empty cell would mean more."""
    return standing(text) or in_full(text)


Grid = Sequence[Sequence[Cell]]


def transposed(grid: Grid) -> Grid:
    return list(zip(*grid, strict=True))


def distinct(cells: Sequence[Cell]) -> list[Cell]:
    """The cells of a row or column that hold text, each once."""
    return [cell for cell in dict.fromkeys(cells) if cell.text]


def is_title(row: Sequence[Cell]) -> bool:
    """Whether one cell takes the whole row."""
    return all(cell is row[0] for cell in row)


def is_band(row: Sequence[Cell]) -> bool:
    """Whether a row only names the rows under it: one text, in the first column or across many."""
    cells = distinct(row)
    return len(cells) == 1 and (cells[0] is row[0] or row.count(cells[0]) >= max(2, len(row) - 1))


def is_count(cells: Sequence[Cell]) -> bool:
    """Whether the cells are a running number: 1, 2, 3."""
    texts = [cell.text.removesuffix(".") for cell in distinct(cells)]
    counts = ([str(start + step) for step in range(len(texts))] for start in (0, 1))
    return len(texts) > 2 and texts in counts
