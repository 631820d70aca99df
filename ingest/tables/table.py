"""A table, whatever the format that it came from."""

from dataclasses import dataclass
from typing import Literal

Rows = tuple[tuple[str | None, ...], ...]
"""A cell that a span covers is None; an empty one is the empty string."""

Orientation = Literal["items-in-rows", "items-in-columns"]


@dataclass(frozen=True)
class Span:
    """A cell that covers several positions: its first one, counted from 0, and its extent."""

    row: int
    column: int
    rows: int
    columns: int


@dataclass(frozen=True)
class Table:
    rows: Rows
    header_rows: int = 0
    header_columns: int = 0
    orientation: Orientation = "items-in-rows"
    caption: str | None = None
    page: int | None = None
    spans: tuple[Span, ...] = ()
    continues: bool = False
    """It goes on from the table before it, on a new page, and has that table's header rows."""
