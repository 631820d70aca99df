"""Regions that horizontal rules of one width mark out, with no verticals to cross them."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise, starmap, takewhile
from typing import NamedTuple

from ingest.readers.pdf.geometry import Box, Rule, around, merged
from ingest.readers.pdf.phrases import WIDE_GAP, Phrase, Row, rows_of
from ingest.readers.pdf.sheet import Sheet
from ingest.readers.pdf.tables.columns import gutters, overlap
from ingest.readers.pdf.tables.marks import NOTE, has_cells, interrupts, is_caption, is_label
from ingest.readers.pdf.tables.outside_rules import with_head, with_last_rows, with_stub
from ingest.readers.pdf.tables.region import COLUMN_BREAK

_SHORTEST_RULE = 70.0
_SAME_END = 5.0


class _Band(NamedTuple):
    """What stands between two rules."""

    box: Box
    rows: list[Row]

    @property
    def has_gap(self) -> bool:
        """Whether white space runs from its top to its bottom, between two texts."""
        phrases = (p for row in self.rows for p in row.phrases if not is_label(p.text))
        boxes = sorted(phrase.box for phrase in phrases)
        reaches = accumulate((box.right for box in boxes), max)
        return any(
            box.left - reach > WIDE_GAP * box.height
            for reach, box in zip(reaches, boxes[1:], strict=False)
        )

    @property
    def has_cells(self) -> bool:
        return any(map(has_cells, self.rows)) or (
            self.has_gap and any(starmap(overlap, pairwise(self.rows)))
        )


def stacks(sheet: Sheet) -> list[list[Rule]]:
    """The sets of rules with the same ends, each from the top; the widest first."""
    whole = merged([*sheet.horizontals, *sheet.shade_edges], apart=3)
    # Some tables break their rules between the columns; but so do two columns of a page.
    rules = {
        rule for rule in (*whole, *merged(whole, gap=COLUMN_BREAK)) if rule.length > _SHORTEST_RULE
    }
    found: list[list[Rule]] = []
    for widest in sorted(rules, key=lambda rule: (-rule.length, rule)):
        if not any(_same_ends(widest, stack[0]) for stack in found):
            found.append([widest])
    stacked = (
        merged(r for r in rules if _same_ends(r, widest) or _skips_stub(r, widest))
        for (widest,) in found
    )
    return [stack for stack in stacked if len(stack) > 1]


def stacked_boxes(stack: Sequence[Rule], sheet: Sheet, phrases: Sequence[Phrase]) -> Iterator[Box]:
    """The runs of bands that hold rows of cells, and no prose or caption."""
    left, right = min(rule.start for rule in stack), max(rule.end for rule in stack)
    boxes = (Box(left, upper.at, right, lower.at) for upper, lower in pairwise(stack))
    bands = [_Band(box, rows_of(p for p in phrases if box.holds(p.box))) for box in boxes]
    for (in_table, _), run in groupby(bands, key=lambda band: _kind(band, sheet)):
        if in_table and (box := _box(list(run), phrases)):
            yield box


def _same_ends(a: Rule, b: Rule) -> bool:
    return abs(a.start - b.start) < _SAME_END and abs(a.end - b.end) < _SAME_END


def _skips_stub(rule: Rule, widest: Rule) -> bool:
    """As the rules do between rows that share a name in the first column."""
    return abs(rule.end - widest.end) < 1 and widest.length > rule.length > 0.85 * widest.length


def _kind(band: _Band, sheet: Sheet) -> tuple[bool, bool]:
    """Whether it may be in a table, and is framed: the text between two frames is in neither."""
    box = band.box
    sides = (rule for rule in sheet.verticals if abs(rule.at - box.left) < _SAME_END)
    is_framed = any(rule.covers(box.top, box.bottom) > 0.7 for rule in sides)
    return _may_be_in_table(band) and not _holds_table(band, sheet), is_framed


def _may_be_in_table(band: _Band) -> bool:
    box, rows = band
    if not rows:
        return box.height < 14
    if any(is_caption(row.text) for row in rows) or NOTE.match(rows[0].text):
        return False
    if any(row.box.left < box.left - 12 or row.box.right > box.right + 12 for row in rows):
        return False
    ys = [box.top, *(y for row in rows for y in (row.box.top, row.box.bottom)), box.bottom]
    if max(b - a for a, b in pairwise(ys)) > 4.5 * rows[0].size:
        return False
    prose = [interrupts(row, box) and not band.has_gap for row in rows]
    if not band.has_cells:
        return len(rows) <= 2 and not all(prose)
    return not any(a and b for a, b in pairwise(prose)) and sum(prose) < 0.2 * len(rows)


def _holds_table(band: _Band, sheet: Sheet) -> bool:
    """Whether the band holds a narrower table, with rules of its own."""
    if not any(map(has_cells, band.rows)):
        return False
    box, text = band.box, around(row.box for row in band.rows if has_cells(row))
    inner = (rule for rule in sheet.horizontals if box.top + 3 < rule.at < box.bottom - 3)
    return sum(rule.covers(text.left, text.right) > 0.97 for rule in inner) > 1


def _box(run: list[_Band], phrases: Sequence[Phrase]) -> Box | None:
    with_cells = [index for index, band in enumerate(run) if band.has_cells]
    if not with_cells:
        return None
    first, last = with_cells[0], with_cells[-1]
    if first and _heads_columns(run[first - 1]):
        first -= 1
    bands = run[first : last + 1]
    if not (places := gutters([row for band in bands for row in band.rows])):
        return None
    bands += takewhile(lambda band: _is_only_name(band, places[0]), run[last + 1 :])
    box = with_last_rows(around(band.box for band in bands), places, phrases)
    if (
        first
        and (headed := with_head(box._replace(top=run[0].box.top), places, phrases)).top
        < run[0].box.top
    ):
        box = headed  # its first row is a band's name
    stubbed = with_stub(box, phrases)
    return with_head(stubbed, places if stubbed == box else [box.left, *places], phrases)


def _is_only_name(band: _Band, stub_end: float) -> bool:
    """A row whose other cells are empty, rather than a note."""
    return (
        len(band.rows) == 1 and band.rows[0].box.right < stub_end and band.rows[0].text[0].isalpha()
    )


def _heads_columns(band: _Band) -> bool:
    return bool(band.rows) and band.rows[0].box.left > band.box.left + 0.25 * band.box.width
