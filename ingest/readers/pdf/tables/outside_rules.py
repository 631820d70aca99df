"""What belongs to a table but stands outside its rules: a head, the rows' names, last rows."""

from collections.abc import Sequence

from ingest.readers.pdf.geometry import Box, around
from ingest.readers.pdf.phrases import Phrase, Row, rows_of
from ingest.readers.pdf.tables.columns import columns_of
from ingest.readers.pdf.tables.marks import NOTE, has_cells, is_caption

_MOST_HEAD_LINES = 6


def fits(row: Row, places: Sequence[float], box: Box) -> bool:
    """Whether a line has several phrases, each within a column of its own."""
    if not has_cells(row) or is_caption(row.text) or NOTE.match(row.text):
        return False
    reaches = [columns_of(phrase, places) for phrase in row.phrases]
    apart = len({reach.start for reach in reaches}) > max(1, len(reaches) - 2)
    inside = row.box.left > box.left - 2 * row.size and row.box.right < box.right + 2 * row.size
    return inside and apart and sum(len(reach) > 1 for reach in reaches) <= len(reaches) // 4


def head_above(box: Box, places: Sequence[float], above: Sequence[Row]) -> list[Row]:
    """The lines just above a table that stand over its columns, not over the whole of it."""
    head: list[Row] = []
    top = box.top
    for row in reversed(above[-_MOST_HEAD_LINES:]):
        first, em = columns_of(row.phrases[0], places), row.size
        if top - row.box.bottom > 1.5 * em or is_caption(row.text):
            break
        if row.box.left < box.left - 4 * em or row.box.right > box.right + 4 * em:
            break
        is_title = len(row.phrases) == 1 and len(first) > 1 and abs(row.box.x - box.x) < em
        if is_title or (first.start == 0 and len(first) > 1):
            break
        head.insert(0, row)
        top = row.box.top
    while head and len(head[0].phrases) == 1 and not _tops_head(head, box, places):
        del head[0]
    return head


def with_head(box: Box, places: Sequence[float], phrases: Sequence[Phrase]) -> Box:
    """Only a head that names most columns: a unit and a date above a table are none."""
    above = rows_of(
        p for p in phrases if box.top - 100 < p.box.y < box.top and p.box.shared_width(box) > 0
    )
    head = head_above(box, places, above)
    named = {columns_of(phrase, places).start for row in head for phrase in row.phrases}
    return box._replace(top=head[0].box.top - 1) if len(named) > max(1, len(places) / 2) else box


def with_last_rows(box: Box, places: Sequence[float], phrases: Sequence[Phrase]) -> Box:
    """The rows under the last rule, which many tables draw above the total or under the head."""
    for row in rows_of(
        p for p in phrases if p.box.y > box.bottom and box.left < p.box.x < box.right
    ):
        if row.box.top - box.bottom > 1.2 * row.size:
            break
        wraps = row.box.top - box.bottom < 0.4 * row.size < box.height and _is_wrapped_cell(
            row, places
        )
        if not (wraps or (fits(row, places, box) and len(row.phrases) > len(places) / 2)):
            break
        box = box._replace(bottom=row.box.bottom + 1)
    return box


def with_stub(box: Box, phrases: Sequence[Phrase]) -> Box:
    """Short names left of the rules, level with the rows. A column of the page is no stub."""
    level = [phrase for phrase in phrases if box.top < phrase.box.y < box.bottom]
    rows = rows_of(phrase for phrase in level if box.holds(phrase.box))
    outside = rows_of(phrase for phrase in level if phrase.box.right < box.left + 1)
    if len(outside) < max(2, 0.25 * len(rows)) or any(len(row.phrases) > 1 for row in outside):
        return box
    stub = around(row.box for row in outside)
    size = outside[0].size
    beside = sum(any(abs(name.box.y - row.box.y) < 0.2 * size for row in rows) for name in outside)
    goes_on = any(
        phrase.box.shared_width(stub) > 0
        and -1.5 * size < phrase.box.shared_height(box) < 0
        and phrase.box.right < box.left
        and phrase.is_wordy
        for phrase in phrases
    )
    is_prose = goes_on or sum(row.phrases[0].is_wordy for row in outside) > 0.5 * len(outside)
    near = box.left - stub.right < 3 * size
    return (
        box._replace(left=stub.left - 1)
        if near and not is_prose and beside >= 0.3 * len(outside)
        else box
    )


def _tops_head(head: Sequence[Row], box: Box, places: Sequence[float]) -> bool:
    """Whether a lone first line is part of the head, rather than a heading or a unit."""
    line, reach = head[0], columns_of(head[0].phrases[0], places)
    gap = (head[1].box.top if len(head) > 1 else box.top) - line.box.bottom
    if reach.start == 0 or line.text[0] in "(（[":
        return gap < 0
    spans = len(reach) > 1 or abs(line.box.x - (places[0] + box.right) / 2) < 1.5 * line.size
    return gap < (1.2 if spans else 0.4) * line.size


def _is_wrapped_cell(row: Row, places: Sequence[float]) -> bool:
    reach = columns_of(row.phrases[0], places)
    at_column = reach.start > 0 and row.box.left - places[reach.start - 1] < 3 * row.size
    return len(row.phrases) == len(reach) == 1 and at_column and not NOTE.match(row.text)
