"""What every office format is first turned into: slides, sheets or a body, of lines and cells."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from ingest.structure.line import Alignment, Line, Style, common_style, set_struck_aside
from ingest.tables.grid import Cell, cell_text
from ingest.tables.table import Span
from ingest.values.characters import legible
from ingest.values.runs import joined_lines

ZIP, COMPOUND_FILE, RTF = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf"

Run = tuple[str, Style]


@dataclass
class Cells:
    rows: list[list[str]] = field(default_factory=list)
    """They may differ in length. A position that a merged cell covers is empty."""
    merges: list[Span] = field(default_factory=list)
    header_rows: int = 0
    """As far as the file says."""

    def grid(self) -> list[list[Cell]]:
        width = max(map(len, self.rows), default=0)
        grid = [
            [Cell(text, y < self.header_rows) for text in (*row, *[""] * (width - len(row)))]
            for y, row in enumerate(self.rows)
        ]
        for merge in self.merges:
            for row in grid[merge.row : merge.row + merge.rows]:
                for x in range(merge.column, min(merge.column + merge.columns, width)):
                    row[x] = row[x] if row[x].text else grid[merge.row][merge.column]
        return grid

    def texts(self) -> Iterator[str]:
        """One for each row that is not blank."""
        return filter(None, ("\t".join(filter(None, row)) for row in self.rows))


Block = Line | Cells


@dataclass
class Part:
    """A slide, a sheet, or the body of a text."""

    blocks: list[Block]
    name: str = ""
    notes: list[str] = field(default_factory=list)
    """A speaker's notes, or a sheet's comments and text boxes."""


@dataclass
class OfficeFile:
    parts: list[Part]
    properties: dict[str, str] = field(default_factory=dict)
    page_headers: list[str] = field(default_factory=list)
    warnings: tuple[str, ...] = ()


def paragraph_lines(
    runs: Sequence[Run], align: Alignment = "left", level: int | None = None, item: int = 0
) -> Iterator[Line]:
    """A paragraph is parted at its line breaks, unless it is a heading."""
    rows: list[list[Run]] = [[]]
    for text, style in runs:
        first, *rest = text.split("\n") if level is None else [text.replace("\n", " ")]
        rows[-1].append((first, style))
        rows += ([(part, style)] for part in rest)
    gap = 1
    for row in rows:
        if text := "".join(text for text, _ in row).strip():
            style = common_style(row)._replace(align=align)
            line = Line(text, 0, 2 * item, gap, style, level, item if gap and level is None else 0)
            set_struck_aside(line)
            yield line
            gap = 0


def texts_of(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        yield from block.texts() if isinstance(block, Cells) else [block.stored]


def text_of_cell(blocks: Iterable[Block]) -> str:
    return cell_text(joined_lines(texts_of(blocks)))


def plain_cell(text: str) -> str:
    return text if text.isalnum() and text.isascii() else joined_lines(legible(text).splitlines())


def number_text(value: float) -> str:
    """To the 15 digits that a spreadsheet keeps, and with no exponent."""
    text = f"{value:.15g}"
    return f"{Decimal(text):f}" if "e" in text else text
