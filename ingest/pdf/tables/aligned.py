"""Regions that only the alignment of their text marks out, with or without horizontal rules."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ingest.pdf.geometry import Box, Rule, around, merged
from ingest.pdf.phrases import Phrase, Row, rows_of
from ingest.pdf.sheet import Sheet
from ingest.pdf.tables.columns import columns_of, gutters
from ingest.pdf.tables.marks import BULLET, ENUMERATOR, NOTE, is_caption

_WIDEST_GAP = 2.6
"""In ems, between the lines of one table that has no rules around it."""


def stacks(sheet: Sheet) -> list[list[Rule]]:
    """The sets of horizontal rules with the same ends, the widest first."""
    found: list[list[Rule]] = []
    rules = merged([*sheet.horizontals, *merged(sheet.shade_edges, gap=8)], apart=3)
    for rule in (rule for rule in rules if rule.length > 70):
        same = (s for s in found if abs(s[0].start - rule.start) + abs(s[0].end - rule.end) < 12)
        if stack := next(same, None):
            stack.append(rule)
        else:
            found.append([rule])
    return sorted((s for s in found if len(s) > 1), key=lambda stack: -stack[0].length)


def boxes_between(stack: Sequence[Rule], phrases: Sequence[Phrase]) -> Iterator[Box]:
    """The runs of bands between rules that hold rows of cells, and no prose or caption."""
    left, right = min(r.start for r in stack), max(r.end for r in stack)
    run: list[tuple[Box, list[Row]]] = []
    for upper, lower in pairwise(stack):
        band = Box(left, upper.at, right, lower.at)
        rows = rows_of(phrase for phrase in phrases if band.holds(phrase.box))
        if _is_band_of_table(band, rows):
            run.append((band, rows))
        else:
            yield from _boxed(run, phrases)
            run = []
    yield from _boxed(run, phrases)


def boxes_in(flow: Sequence[Row]) -> Iterator[Box]:
    """The runs of lines with gaps in the same places, between prose, captions and blank space."""
    if sum(map(_has_cells, flow)) < 3:
        return
    lane = around(row.box for row in flow)
    run: list[Row] = []
    for row in flow:
        interrupts = _interrupts(row, lane)
        if run and (interrupts or row.box.top - run[-1].box.bottom > _WIDEST_GAP * row.size):
            yield from _trimmed(run)
            run = []
        if not interrupts:
            run.append(row)
    yield from _trimmed(run)


def _has_cells(row: Row) -> bool:
    first = row.phrases[0].text
    marked = BULLET.fullmatch(first) or ENUMERATOR.fullmatch(first)
    return len(row.phrases) > (2 if marked else 1)


def _interrupts(row: Row, lane: Box) -> bool:
    if is_caption(row.text) or NOTE.match(row.text):
        return True
    last = row.phrases[-1]
    from_the_margin = last.box.left < lane.left + 0.15 * lane.width
    return (
        not _has_cells(row)
        and last.is_wordy
        and from_the_margin
        and last.box.width > 0.62 * lane.width
    )


def _is_band_of_table(band: Box, rows: Sequence[Row]) -> bool:
    if not rows:
        return band.height < 14
    if any(is_caption(row.text) for row in rows) or NOTE.match(rows[0].text):
        return False
    if any(row.box.left < band.left - 12 or row.box.right > band.right + 12 for row in rows):
        return False
    ys = [band.top, *(y for row in rows for y in (row.box.top, row.box.bottom)), band.bottom]
    if max(b - a for a, b in pairwise(ys)) > 4.5 * rows[0].size:
        return False
    prose = [_interrupts(row, band) for row in rows]
    if not any(map(_has_cells, rows)):
        return len(rows) <= 2 and not all(prose)
    return not any(a and b for a, b in pairwise(prose)) and sum(prose) < 0.2 * len(rows)


def _boxed(run: list[tuple[Box, list[Row]]], phrases: Sequence[Phrase]) -> Iterator[Box]:
    with_cells = [index for index, (_, rows) in enumerate(run) if any(map(_has_cells, rows))]
    if not with_cells:
        return
    first, last = with_cells[0], with_cells[-1]
    if (
        first
        and run[first - 1][1]
        and run[first - 1][1][0].box.left > run[0][0].left + 0.25 * run[0][0].width
    ):
        first -= 1  # a head over the columns, with a rule of its own
    box = around(band for band, _ in run[first : last + 1])
    rows = [row for _, rows in run[first : last + 1] for row in rows]
    if sum(map(_has_cells, rows)) >= 2:
        yield _with_outer_rows(box, rows, phrases)


def _with_outer_rows(box: Box, rows: Sequence[Row], phrases: Sequence[Phrase]) -> Box:
    """With a head above the first rule, and with rows under the last."""
    places = gutters(rows)
    beside = [p for p in phrases if box.left < p.box.x < box.right]
    above = rows_of(p for p in beside if box.top - 100 < p.box.y < box.top)
    below = rows_of(p for p in beside if p.box.y > box.bottom)
    if head := _head(above, box, places):
        box = box._replace(top=head[0].box.top - 1)
    for row in below:
        if row.box.top - box.bottom > 1.2 * row.size or not _fits(row, places, box):
            break
        if len(row.phrases) <= max(1, len(places) / 2):
            break
        box = box._replace(bottom=row.box.bottom + 1)
    return box


def _fits(row: Row, places: Sequence[float], box: Box) -> bool:
    if is_caption(row.text) or NOTE.match(row.text):
        return False
    reaches = [columns_of(phrase, places) for phrase in row.phrases]
    apart = len({reach.start for reach in reaches}) == len(reaches)
    inside = row.box.left > box.left - 2 * row.size and row.box.right < box.right + 2 * row.size
    return inside and apart and all(len(reach) == 1 for reach in reaches) and _has_cells(row)


def _head(above: Sequence[Row], box: Box, places: Sequence[float]) -> list[Row]:
    """The lines just above a table that stand over its columns, not over the whole of it."""
    head: list[Row] = []
    top = box.top
    for row in reversed(above[-6:]):
        first = columns_of(row.phrases[0], places)
        if top - row.box.bottom > 1.5 * row.size or is_caption(row.text):
            break
        if first.start == 0 and (len(first) > 1 or not _has_cells(row)):
            break
        alone = len(row.phrases) == 1
        if alone and (not head or abs(row.box.x - box.x) < row.size):
            break
        head.insert(0, row)
        top = row.box.top
    return head


def _trimmed(run: Sequence[Row]) -> Iterator[Box]:
    """From the first line that fits the columns to the last, and the head above them."""
    if sum(map(_has_cells, run)) < 3 or not (places := gutters(run)):
        return
    whole = around(row.box for row in run)
    fitting = [index for index, row in enumerate(run) if _fits(row, places, whole)]
    start = 0
    for end, (a, b) in enumerate(pairwise([*fitting, len(run) + 9]), 1):
        between = run[a + 1 : b]
        crossing = sum(len(columns_of(row.phrases[0], places)) > 1 for row in between)
        if b > len(run) or crossing > 2 or any(row.size > 1.15 * run[a].size for row in between):
            if end - start >= 3:
                yield _box(run, fitting[start], a, places)
            start = end


def _box(run: Sequence[Row], first: int, last: int, places: Sequence[float]) -> Box:
    rows = list(run[first : last + 1])
    for row in run[last + 1 :]:  # the wrapped end of the last row
        reach = columns_of(row.phrases[0], places)
        wrapped = len(reach) == 1 and (reach.start > 0 or row.text[0].islower())
        if not wrapped or row.box.top - rows[-1].box.bottom > 0.5 * row.size:
            break
        rows.append(row)
    box = around(row.box for row in rows)
    return around(row.box for row in [*_head(run[:first], box, places), *rows]).grown(2)
