"""Where a line stands in a table. Link pages use tables for records, for columns and for layout."""

from dataclasses import dataclass
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

_MAX_BLOCKS_BELOW_CELL = 4


@dataclass(eq=False)
class Row:
    filled: int
    """How many of its cells hold anything."""
    has_links: bool
    head: "Row | None" = None
    """The nearest row above that has no links."""
    is_sole_head: bool = False
    """All that it holds is one header cell, over one column."""
    has_column_names: bool = False
    is_record: bool = False
    """It speaks of one thing: it stands under column names, and some cell of it is no link."""
    group: "Row | None" = None
    """The row whose first cell spans this one and others."""
    rows_left: int = 0


class CellPlace(NamedTuple):
    row: Row
    column: int


class CellPlaces:
    def __init__(self, tree: LexborHTMLParser) -> None:
        self._by_node: dict[int, CellPlace] = {}
        last_rows: dict[int, Row] = {}
        for node in tree.css("tr"):
            row_group = node.parent or node
            table = (row_group.parent or row_group).mem_id
            if cells := [cell for cell in node.iter() if cell.tag in ("td", "th")]:
                row = last_rows[table] = _row(cells, last_rows.get(table))
                self._by_node |= {cell.mem_id: CellPlace(row, n) for n, cell in enumerate(cells)}

    def around(self, block: LexborNode | None) -> CellPlace | None:
        for _ in range(_MAX_BLOCKS_BELOW_CELL + 1 if self._by_node else 0):
            if block is None:
                break
            if cell := self._by_node.get(block.mem_id):
                return cell
            block = block.parent
        return None


def _row(cells: list[LexborNode], above: Row | None) -> Row:
    contents = [(bool(cell.text().strip()), bool(cell.css_first("a[href]"))) for cell in cells]
    row = Row(sum(map(any, contents)), any(has_link for _, has_link in contents))
    row.has_column_names = len(cells) > 1 and all(cell.tag == "th" for cell in cells)
    filled = [cell for cell, content in zip(cells, contents, strict=True) if any(content)]
    if len(filled) == 1 and filled[0].tag == "th" and not row.has_links:
        row.is_sole_head = filled[0].attrs.sget("colspan") in ("", "1")
    if above:
        row.head = above.head if above.has_links else above
        row.has_column_names |= above.has_column_names
        row.is_record = above.has_column_names and any(text != link for text, link in contents)
    span = cells[0].attrs.sget("rowspan")
    if above and above.rows_left:
        row.group, row.rows_left = above.group, above.rows_left - 1
    elif span.isdecimal() and len(span) < 5 and int(span) > 1:
        row.group, row.rows_left = row, int(span) - 1
    return row
