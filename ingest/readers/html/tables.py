"""The data tables of an HTML page. Tables that only lay the page out are left out."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ingest.readers.html.cells import has_markup, text_in
from ingest.readers.html.settings import Settings, settings_of
from ingest.tables.build import build_table
from ingest.tables.grid import Cell, cell_text
from ingest.tables.table import Table
from ingest.values.runs import Setting

_WIDEST_SPAN = 256
_MOST_POSITIONS_FOR_A_CELL = 32
"""Neither spans nor ragged rows may make a grid much larger than its markup."""
_LONG_CELL = 400
_PAGE_PARTS = "table, h1, h2, h3, form, hr, nav, iframe, textarea, select"


def read_tables(tree: LexborHTMLParser) -> tuple[Table, ...]:
    settings = settings_of(tree)
    return tuple(table for node in tree.css("table") if (table := _read_table(node, settings)))


def _read_table(node: LexborNode, settings: Settings) -> Table | None:
    # DocBook says in the summary that a table is its bar of "previous, up, next".
    is_bar = (node.attrs.get("summary") or "").lower().startswith("navigation")
    if is_bar or node.attrs.get("role") in ("presentation", "none", "navigation"):
        return None
    groups = list(_row_groups(node, settings))
    rows = [row for group in groups for row in group]
    if len(rows) < 2 or max(map(len, rows)) < 2:
        return None
    cells = [cell for row in rows for cell in row]
    declared = any(cell.tag == "th" for cell in cells) or bool(_child(node, "caption"))
    if _lays_out(node, cells, declared):
        return None
    placed = [row for group in groups for row in _placed(group, settings)]
    width = 1 + max(max(row, default=0) for row in placed)
    if width * len(placed) > 2 * _MOST_POSITIONS_FOR_A_CELL * len(cells):
        return None
    grid = [[row.get(x) or Cell() for x in range(width)] for row in placed]
    table = build_table(grid, _caption(node, settings))
    return table if table and _relates_texts(table, declared) else None


def _child(node: LexborNode, tag: str) -> LexborNode | None:
    return next((child for child in node.iter() if child.tag == tag), None)


def _row_groups(table: LexborNode, settings: Settings) -> Iterator[list[list[LexborNode]]]:
    """The rows of cells in each group, as a browser shows them: the head first, the foot last."""
    order = {"thead": 0, "tbody": 1, "tfoot": 2}
    groups = [child for child in table.iter() if child.tag in order]
    for group in sorted(groups, key=lambda group: order[group.tag or ""]):
        yield [_shown(row, ("td", "th"), settings) for row in _shown(group, ("tr",), settings)]


def _shown(parent: LexborNode, tags: tuple[str, ...], settings: Settings) -> list[LexborNode]:
    return [
        child
        for child in parent.iter()
        if (tag := child.tag or "") in tags
        if Setting.HIDDEN not in settings.of(child, tag, child.attributes)
    ]


def _lays_out(table: LexborNode, cells: list[LexborNode], declared: bool) -> bool:
    if declared:
        return any(child.css_first("h1, h2, table") for child in table.iter())
    if any(child.css_first(_PAGE_PARTS) for child in table.iter()):
        return True
    lengths = [len(cell.text(strip=True)) for cell in cells]
    linked = sum(len(link.text(strip=True)) for link in table.css("a[href]"))
    is_menu = linked > 0.8 * sum(lengths)
    return is_menu or sum(n for n in lengths if n > _LONG_CELL) > 0.6 * sum(lengths)


def _relates_texts(table: Table, declared: bool) -> bool:
    """Whether rows have texts side by side. A bullet or an icon beside a text does not count."""
    if declared:  # but not a note's box, whose icon and th stand over one text
        return any(sum(map(bool, row)) > 1 for row in table.rows[1:])
    related = sum(sum(any(map(str.isalnum, text or "")) for text in row) > 1 for row in table.rows)
    return related >= max(2, 0.6 * len(table.rows))


def _placed(rows: list[list[LexborNode]], settings: Settings) -> list[dict[int, Cell]]:
    """For each row, its cells by column."""
    placed: list[dict[int, Cell]] = [{} for _ in rows]
    room = _MOST_POSITIONS_FOR_A_CELL * sum(map(len, rows))
    for y, row in enumerate(rows):
        x = 0
        for node in row:
            while x in placed[y]:
                x += 1
            cell = _cell(node, settings)
            across = range(x, x + min(_span(node, "colspan") or 1, _WIDEST_SPAN))
            # Where spans overlap, the one from above keeps its place.
            across = range(x, next((k for k in across if k in placed[y]), across.stop))
            down = range(y, min(y + (_span(node, "rowspan") or len(rows)), len(rows)))
            if len(across) * len(down) > room:
                across, down = across[:1], down[:1]
            room -= len(across) * len(down)
            for below in down:
                for beside in across:
                    placed[below][beside] = cell
    return placed


def _span(cell: LexborNode, name: str) -> int:
    """0 is HTML's "to the end of the group"."""
    value = cell.attrs.get(name)
    digits = re.match(r"\s*([0-9]{1,5})", value) if value else None
    return int(digits[1]) if digits else 1


def _cell(node: LexborNode, settings: Settings) -> Cell:
    # Text that is struck out in a whole row is so in each cell.
    row = node.parent
    around = settings.of(row, "tr", row.attributes) if row else Setting.PLAIN
    text = text_in(node, settings, around)
    in_head = row and row.parent and row.parent.tag == "thead"
    bold = node.css_first("b, strong") if text and has_markup(node) else None
    is_bold = bool(bold and text_in(bold, settings, around) == text)
    return Cell(cell_text(text), node.tag == "th" or bool(in_head), is_bold)


def _caption(table: LexborNode, settings: Settings) -> str | None:
    caption = _child(table, "caption")
    if not caption and table.parent and table.parent.tag == "figure":
        caption = _child(table.parent, "figcaption")
    return cell_text(text_in(caption, settings)) if caption else None
