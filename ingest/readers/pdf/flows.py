"""A sheet's text in reading order: what spans the page, and each column of it in turn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from ingest.readers.pdf.geometry import around
from ingest.readers.pdf.phrases import Phrase, Row, rows_of

_FEWEST_LINES = 4


def flows_of(phrases: Sequence[Phrase], *, may_hold_tables: bool) -> Iterator[list[Row]]:
    """The runs of rows that are read from top to bottom.

    Where there may be tables, only prose makes columns; elsewhere an index does too.
    """
    rows = rows_of(phrases)
    gutter = _gutter(phrases, may_hold_tables) if len(rows) >= _FEWEST_LINES else None
    if gutter is None:
        if rows:
            yield rows
        return
    spanning: list[Row] = []
    for crosses, group in groupby(rows, key=lambda row: _crosses(row, gutter)):
        run = list(group)
        left = [p for row in run for p in row.phrases if p.box.x < gutter]
        right = [p for row in run for p in row.phrases if p.box.x >= gutter]
        if crosses or not _are_columns(left, right, may_hold_tables):
            spanning += run
            continue
        if spanning:
            yield spanning
        spanning = []
        yield from flows_of(left, may_hold_tables=may_hold_tables)
        yield from flows_of(right, may_hold_tables=may_hold_tables)
    if spanning:
        yield spanning


def _gutter(phrases: Sequence[Phrase], may_hold_tables: bool) -> float | None:
    """Just left of an edge at which many lines begin, with a column of lines beside them."""
    text = around(phrase.box for phrase in phrases)
    prose = [phrase.box for phrase in phrases if phrase.is_wordy]
    starts = Counter(round(box.left) for box in prose)
    for edge in sorted(starts):
        beside = sum(box.right < edge and box.width > 0.6 * (edge - text.left) for box in prose)
        if min(starts[edge] + starts[edge + 1], beside) >= _FEWEST_LINES:
            return edge - 2.0
    if may_hold_tables:
        return None
    starts = Counter(round(phrase.box.left) for phrase in phrases)
    central = (edge for edge in sorted(starts) if 0.47 < (edge - text.left) / text.width < 0.6)
    return next((edge - 2.0 for edge in central if starts[edge] >= 3 * _FEWEST_LINES), None)


def _crosses(row: Row, gutter: float) -> bool:
    return any(phrase.box.left < gutter < phrase.box.right for phrase in row.phrases)


def _are_columns(left: list[Phrase], right: list[Phrase], may_hold_tables: bool) -> bool:
    if not left or not right:
        return False
    prose = [sum(phrase.is_wordy for phrase in side) for side in (left, right)]
    if may_hold_tables:
        return prose[1] >= 3 or prose[0] >= max(3, 0.7 * len(left)) > len(right)
    return min(prose) >= 2 or max(len(left), len(right)) >= _FEWEST_LINES
