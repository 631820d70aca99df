"""A table, whatever the format that it came from."""

from dataclasses import dataclass
from typing import Literal

Rows = tuple[tuple[str | None, ...], ...]
"""A cell that a span covers is None; an empty one is the empty string."""


@dataclass(frozen=True)
class Table:
    rows: Rows
    header_rows: int = 0
    header_columns: int = 0
    orientation: Literal["items-in-rows", "items-in-columns"] = "items-in-rows"
    caption: str | None = None
    page: int | None = None
