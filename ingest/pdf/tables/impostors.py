"""What has rows and columns and is no table: charts, prose, lists, contents and code."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ingest.pdf.geometry import Box
from ingest.pdf.phrases import Phrase
from ingest.pdf.sheet import Sheet
from ingest.pdf.tables.columns import columns_of
from ingest.pdf.tables.marks import BULLET, ENUMERATOR, FIGURE_CAPTION, TABLE_CAPTION, is_value
from ingest.pdf.tables.region import Region
from ingest.pdf.tables.ruling import Ruling

_PAGE_NUMBER = re.compile(r"(?:^|[\s.])(\d{1,4})$")
_Column = list[Phrase]


def why_no_table(ruling: Ruling, region: Region, sheet: Sheet, caption: str) -> str | None:
    """The first piece of evidence against it, if there is any."""
    strips = [strip for strip in ruling.strips if strip.lines]
    columns = _columns(ruling)
    filled = [{columns_of(p, ruling.places)[0] for x in s.lines for p in x.phrases} for s in strips]
    related = sum(len(row) > 1 for row in filled)
    if len(columns) < 2 or related < 2:
        return "too few cells"
    if _is_drawn_on(region, sheet):
        return "curves, bars or rules through its text"
    if TABLE_CAPTION.match(caption) and not caption.startswith("図表"):
        return None
    fullness = sum(map(len, filled)) / (len(ruling.strips) * (len(ruling.places) + 1))
    if _is_axis(columns[0]) and (fullness < 0.8 or len(columns) == 2):
        return "an axis"
    if FIGURE_CAPTION.match(caption) and fullness < 0.7:
        return "a figure's caption"
    if region.verticals:
        return "mostly empty" if _is_sparse(ruling, related) else None
    return _why_only_aligned(region, columns, related, len(strips))


def _why_only_aligned(
    region: Region, columns: list[_Column], related: int, rows: int
) -> str | None:
    if _share(columns[0], BULLET, ENUMERATOR) > 0.6 and len(columns) == 2:
        return "a list"
    if _is_contents(columns):
        return "a table of contents"
    if sum(_alignment(column) * len(column) for column in columns) < 0.7 * sum(map(len, columns)):
        return "ragged columns"
    if related < 0.45 * rows:
        return "too few cells"
    has_values = any(
        sum(is_value(p.text) for p in column) >= max(2, 0.6 * len(column)) for column in columns[1:]
    )
    letters = [word.font.monospaced for phrase in region.phrases for word in phrase.words]
    is_ruled = len(region.full_rules) > 2
    if sum(letters) > 0.9 * len(letters) and not is_ruled and not _mostly_values(columns):
        return "code"
    if (
        all(sum(p.is_wordy for p in column) > 0.5 * len(column) for column in columns)
        and len(region.full_rules) < 4
    ):
        return "prose in columns"
    if is_ruled or (related >= 3 and has_values and (len(columns) > 2 or related > 3)):
        return None
    heads_stand_out = all(column[0].bold for column in columns) and not columns[-1][-1].bold
    if related >= 3 and (heads_stand_out or (len(columns) > 2 and related >= max(4, 0.8 * rows))):
        return None
    return "nothing but alignment"


def _columns(ruling: Ruling) -> list[_Column]:
    columns: list[_Column] = [[] for _ in range(len(ruling.places) + 1)]
    for phrase in (p for strip in ruling.strips for line in strip.lines for p in line.phrases):
        if len(reach := columns_of(phrase, ruling.places)) == 1:
            columns[reach[0]].append(phrase)
    return [column for column in columns if column]


def _share(column: _Column, *patterns: re.Pattern[str]) -> float:
    return sum(any(x.fullmatch(p.text) for x in patterns) for p in column) / len(column)


def _mostly_values(columns: Sequence[_Column]) -> bool:
    cells = [phrase.text for column in columns[1:] for phrase in column]
    return len(columns) > 2 and sum(map(is_value, cells)) > 0.7 * len(cells)


def _is_sparse(ruling: Ruling, related: int) -> bool:
    cells = sum(
        len(set(range(len(ruling.places) + 1)) - strip.open_above - strip.open_left)
        for strip in ruling.strips
    )
    texts = sum(
        len({columns_of(p, ruling.places)[0] for line in strip.lines for p in line.phrases})
        for strip in ruling.strips
    )
    return texts < 0.3 * cells or related < 0.3 * len(ruling.strips)


def _is_drawn_on(region: Region, sheet: Sheet) -> bool:
    box, size = region.box, region.size
    inner = box.grown(-2)
    # One diagonal may part a corner cell, and ticks and icons are small.
    curves = [c for c in sheet.curves if inner.holds(c) and max(c.width, c.height) > 3 * size]
    curves = [c for c in curves if not _in_corner(c, box) and c.width < box.width - 4]
    if sum(c.width * c.height for c in curves) > 0.08 * box.width * box.height or len(curves) > 5:
        return True
    struck = sum(
        any(
            p.box.left + size < r.at < p.box.right - size and r.start < p.box.y < r.end
            for r in region.verticals
        )
        for p in region.phrases
    )
    bars = [
        f for f in sheet.fills if inner.holds(f) and not any(f.holds(p.box) for p in region.phrases)
    ]
    lengths = max(len({round(f.width) for f in bars}), len({round(f.height) for f in bars}))
    return struck > 0.15 * len(region.phrases) or lengths > max(4, 0.6 * len(bars))


def _in_corner(curve: Box, box: Box) -> bool:
    return abs(curve.left - box.left) + abs(curve.top - box.top) < 8


def _is_axis(column: _Column) -> bool:
    """Numbers that fall in equal steps. Years may, in a table."""
    texts = [phrase.text.replace(",", "").strip("%$") for phrase in column]
    numbers = [float(text) for text in texts if re.fullmatch(r"-?\d+(\.\d+)?", text)]
    steps = [round(a - b, 6) for a, b in pairwise(numbers)]
    if len(steps) < 3 or (1900 < numbers[0] < 2100 and steps[0] <= 10):
        return False
    return steps[0] > 0 and steps.count(steps[0]) >= 0.7 * len(steps)


def _is_contents(columns: Sequence[_Column]) -> bool:
    """Titles, perhaps numbered, and page numbers that never fall."""
    pages = [int(m[1]) for p in columns[-1] if (m := _PAGE_NUMBER.search(p.text))]
    if len(pages) < max(3, 0.6 * len(columns[-1])):
        return False
    numeric = sum(
        all(is_value(p.text) for p in column[1:])
        for column in columns[1:-1]
        if len(column) > 0.6 * len(pages)
    )
    return not numeric and sum(a <= b for a, b in pairwise(pages)) >= 0.9 * (len(pages) - 1)


def _alignment(column: _Column) -> float:
    """The share of its phrases that have an edge or the middle in common with a neighbour."""

    def aligned(a: Box, b: Box) -> bool:
        return min(abs(a.left - b.left), abs(a.right - b.right), abs(a.x - b.x)) < 0.35 * a.height

    boxes = [phrase.box for phrase in column]
    return sum(
        any(aligned(box, other) for other in (*boxes[max(i - 3, 0) : i], *boxes[i + 1 : i + 4]))
        for i, box in enumerate(boxes)
    ) / len(boxes)
