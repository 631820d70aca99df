"""Camelot's lattice parser, given the rules and the text that we have already read.

`camelot.read_pdf` would parse each page again, and render it. Camelot's y grows upwards.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from camelot.image_processing import find_contours_from_lines
from camelot.parsers.lattice import Lattice
from playa.miner import LTLine

from ingest.readers.pdf.geometry import Box, Rule
from ingest.readers.pdf.phrases import join_lines
from ingest.readers.pdf.tables.ruling import Ruling
from ingest.tables.grid import Cell, Grid, cell_text

_JOINT_TOLERANCE = 3.0
_Segment = tuple[float, float, float, float]


class _TextLine(NamedTuple):
    """As much of a layout's text line as the parser uses."""

    x0: float
    y0: float
    x1: float
    y1: float
    text: str

    def get_text(self) -> str:
        return f"{self.text}\n"


class _Parser(Lattice):
    def _generate_columns_and_rows(self, bbox: Any, user_cols: Any) -> Any:
        """Without the search for text that is printed twice, which is quadratic and long done."""
        text: list[_TextLine]
        text, self.horizontal_text = self.horizontal_text, []
        found = super()._generate_columns_and_rows(bbox, user_cols)  # type: ignore[no-untyped-call]
        self.horizontal_text, self.t_bbox = text, {"horizontal": text, "vertical": []}
        return found


def find_nets(horizontals: Sequence[Rule], verticals: Sequence[Rule]) -> list[Box]:
    """Around each net of rules that cross."""
    lines = _across(horizontals), _down(verticals)
    nets = find_contours_from_lines(*lines, _JOINT_TOLERANCE)  # type: ignore[no-untyped-call]
    return [Box(left, -top, right, -bottom) for left, bottom, right, top in nets]


def read_cells(ruling: Ruling) -> Grid:

    box = ruling.box
    segments = [*_across(list(ruling.horizontals())), *_down(list(ruling.verticals()))]
    parser: Any = _Parser(  # type: ignore[no-untyped-call]
        engine="vector",
        table_areas=[f"{box.left},{-box.top},{box.right},{-box.bottom}"],
        line_tol=0.1,
        joint_tol=0.1,
    )
    parser.prepare_page_parse(
        filename="",
        layout=[_layout_line(segment) for segment in segments],
        dimensions=(box.width, box.height),
        page_idx=1,
        images=[],
        horizontal_text=list(_text_lines(ruling)),
        vertical_text=[],
        rotation="",
        layout_kwargs={},
    )
    phrases = [p for strip in ruling.strips for line in strip.lines for p in line.phrases]
    plain = {phrase.text for phrase in phrases if not phrase.bold}
    return next((_grid(table.cells, plain) for table in parser.extract_tables()), [])


def _layout_line(segment: _Segment) -> LTLine:
    line = LTLine()
    line.x0, line.y0, line.x1, line.y1 = segment
    line.stroke = True
    return line


def _across(rules: Sequence[Rule]) -> list[_Segment]:
    return [(rule.start, -rule.at, rule.end, -rule.at) for rule in rules]


def _down(rules: Sequence[Rule]) -> list[_Segment]:
    return [(rule.at, -rule.end, rule.at, -rule.start) for rule in rules]


def _text_lines(ruling: Ruling) -> Iterator[_TextLine]:
    """Each phrase as a point at the height of its line, so that it has one cell and one order."""
    for strip in ruling.strips:
        for line in strip.lines:
            for phrase in line.phrases:
                # Near its start, since a text that is too long runs on over the rule.
                x, y = min(phrase.box.x, phrase.box.left + 2 * phrase.size), -line.box.y
                yield _TextLine(x - 0.01, y - 0.01, x + 0.01, y + 0.01, phrase.text)


def _grid(cells: Sequence[Sequence[Any]], plain: set[str]) -> Grid:
    """Camelot marks a span by missing edges, and puts its text in the first position."""
    grid: list[list[Cell]] = []
    for parsed_row in cells:
        row: list[Cell] = []
        for x, parsed in enumerate(parsed_row):
            if not parsed.left:
                row.append(row[-1])
            elif not parsed.top:
                row.append(grid[-1][x])
            else:
                lines = parsed.text.splitlines()
                is_bold = bool(lines) and plain.isdisjoint(lines)
                row.append(Cell(cell_text(join_lines(lines)), bold=is_bold))
        grid.append(row)
    return grid
