"""Regions that only the alignment of their text marks out."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ingest.readers.pdf.geometry import Box, around
from ingest.readers.pdf.phrases import Row
from ingest.readers.pdf.tables.columns import columns_of, gutters
from ingest.readers.pdf.tables.marks import has_cells, interrupts
from ingest.readers.pdf.tables.outside_rules import fits, head_above

_FEWEST_ROWS = 3
_WIDEST_GAP = 2.6
"""In ems, between the lines of one table."""


def aligned_boxes(flow: Sequence[Row]) -> Iterator[Box]:
    """The runs of lines with gaps in the same places, between prose, captions and blank space."""
    if sum(map(has_cells, flow)) < _FEWEST_ROWS:
        return
    lane = around(row.box for row in flow)
    run: list[Row] = []
    for row in flow:
        ends = interrupts(row, lane)
        if run and (ends or row.box.top - run[-1].box.bottom > _WIDEST_GAP * row.size):
            yield from _boxes(run)
            run = []
        if not ends:
            run.append(row)
    yield from _boxes(run)


def _boxes(run: Sequence[Row]) -> Iterator[Box]:
    """Each stretch from a line that fits the columns to the last that does."""
    if sum(map(has_cells, run)) < _FEWEST_ROWS or not (places := gutters(run)):
        return
    whole = around(row.box for row in run)
    fitting = [index for index, row in enumerate(run) if fits(row, places, whole)]
    stretches = [fitting[:1]]
    for a, b in pairwise(fitting):
        if _parts_tables(run[a : b + 1], places):
            stretches.append([])
        stretches[-1].append(b)
    for stretch in stretches:
        if len(stretch) >= _FEWEST_ROWS:
            yield _box(run, stretch[0], stretch[-1], places)


def _parts_tables(rows: Sequence[Row], places: Sequence[float]) -> bool:
    """Between two lines that fit: a heading, or more lines across the columns than a band has."""
    first, *between, _ = rows
    crossing = sum(len(columns_of(row.phrases[0], places)) > 1 for row in between)
    return crossing > 2 or any(row.size > 1.15 * first.size for row in between)


def _box(run: Sequence[Row], first: int, last: int, places: Sequence[float]) -> Box:
    rows = list(run[first : last + 1])
    for row in run[last + 1 :]:  # the wrapped end of the last row
        reach = columns_of(row.phrases[0], places)
        wrapped = len(reach) == 1 and (reach.start > 0 or row.text[0].islower())
        if not wrapped or row.box.top - rows[-1].box.bottom > 0.5 * row.size:
            break
        rows.append(row)
    head = head_above(around(row.box for row in rows), places, run[:first])
    return around(row.box for row in (*head, *rows)).grown(2)
