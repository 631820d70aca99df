"""Where a region's columns part: at its vertical rules, and at gaps that run through its rows."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from ingest.readers.pdf.geometry import Box
from ingest.readers.pdf.phrases import Phrase, Row
from ingest.readers.pdf.tables.marks import BULLET, ENUMERATOR, is_value
from ingest.readers.pdf.tables.region import Region


def find_columns(region: Region, rows: Sequence[Row]) -> list[float]:
    """The places between columns, from the left."""
    drawn = sorted({rule.at for rule in region.verticals})
    if not drawn:
        return gutters(rows)
    implied: list[float] = []
    for left, right in pairwise([region.box.left, *drawn, region.box.right]):
        parts = [[p for p in row.phrases if left < p.box.x < right] for row in rows]
        inner = [Row(part) for part in parts if part]
        implied += (x for x in gutters(inner) if _parts_ruled_column(x, inner))
    return sorted([*drawn, *implied])


def gutters(rows: Sequence[Row]) -> list[float]:
    """The places that few phrases cross, between places that many do."""
    levels = _levels(rows)
    parted = [level for level in levels if len(level) > 1]
    xs, depths = _profile(phrase.box for level in parted for phrase in level)
    alone = [level[0].box for level in levels if len(level) == 1]
    return _needed([_clearest(xs[i], xs[i + 1], alone) for i in _valleys(xs, depths)], parted)


def overlap(upper: Row, lower: Row) -> bool:
    """As a cell does that is centred beside one of two lines."""
    return lower.box.top - upper.box.bottom < -0.15 * lower.size


def columns_of(phrase: Phrase, places: Sequence[float]) -> range:
    """The columns over which a phrase reaches by more than a letter."""
    slack = min(0.6 * phrase.size, phrase.box.width / 2)
    return range(
        bisect(places, phrase.box.left + slack), bisect(places, phrase.box.right - slack) + 1
    )


def cut_at(places: Sequence[float], row: Row) -> Row:
    """The row with its phrases parted where neighbouring cells stand as close as words do."""
    return Row(part for phrase in row.phrases for part in _parts(phrase, places))


def _parts(phrase: Phrase, places: Sequence[float]) -> Iterator[Phrase]:
    words, size = phrase.words, phrase.size
    crossed = [x for x in places if phrase.box.left < x < phrase.box.right]
    gaps = [b.box.left - a.box.right for a, b in pairwise(words)] if crossed else []
    space = min((gap for gap in gaps if gap > 0.1 * size), default=0) if len(gaps) > 1 else 0
    start = 0
    for index, gap in enumerate(gaps, 1):
        a, b = words[index - 1], words[index]
        if any(a.box.right - 0.6 * size < x < b.box.left + 0.6 * size for x in crossed) and (
            gap > max(0.42 * size, 1.4 * space) or (gap > 0.1 * size and _all_values(phrase))
        ):
            yield Phrase(words[start:index])
            start = index
    yield Phrase(words[start:]) if start else phrase


def _all_values(phrase: Phrase) -> bool:
    return all(is_value(word.text) for word in phrase.words)


def _levels(rows: Sequence[Row]) -> list[list[Phrase]]:
    """The phrases that stand side by side, though not all on one line."""
    levels = [list(row.phrases) for row in rows[:1]]
    for upper, lower in pairwise(rows):
        if not overlap(upper, lower):
            levels.append([])
        levels[-1] += lower.phrases
    return levels


def _profile(boxes: Iterable[Box]) -> tuple[list[float], list[int]]:
    """The places at which boxes begin or end, and how many cover the stretch after each."""
    steps: Counter[float] = Counter()
    for box in boxes:
        steps[box.left] += 1
        steps[box.right] -= 1
    xs = sorted(steps)
    return xs, list(accumulate(steps[x] for x in xs))


def _clearest(left: float, right: float, lines: Sequence[Box]) -> float:
    """The middle of the part of a gap into which the fewest lines reach."""
    gap = Box(left, 0, right, 0)
    inside = (
        b._replace(left=max(b.left, left), right=min(b.right, right))
        for b in lines
        if b.shared_width(gap) > 0
    )
    xs, depths = _profile([gap, *inside])
    best = min(range(len(xs) - 1), key=lambda i: (depths[i], xs[i] - xs[i + 1]))
    return (xs[best] + xs[best + 1]) / 2


def _valleys(xs: list[float], depths: list[int]) -> Iterator[int]:
    """The lowest and widest stretch between each two peaks that are over twice as high."""
    peak, low = 0, None
    for index, depth in enumerate(depths[:-1]):
        if low is not None and depth > 2 * depths[low] and depth > depths[low] + (depths[low] > 0):
            yield low
            peak, low = depth, None
        elif low is None and 2 * depth >= peak:
            peak = max(peak, depth)
        elif low is None or (depth, xs[index] - xs[index + 1]) < (
            depths[low],
            xs[low] - xs[low + 1],
        ):
            low = index


def _needed(places: list[float], rows: Sequence[Sequence[Phrase]]) -> list[float]:
    """Without the places that part a bullet from its text, or two halves of one column."""
    columns: list[dict[int, str]] = [{} for _ in range(len(places) + 1)]
    for number, row in enumerate(rows):
        for phrase in row:
            if len(reach := columns_of(phrase, places)) == 1:
                columns[reach[0]][number] = phrase.text
    kept: list[float] = []
    before = columns[0]
    for place, column in zip(places, columns[1:], strict=True):
        only_bullets = not kept and all(map(BULLET.fullmatch, before.values()))
        shared = len(before.keys() & column.keys())
        stray = shared == len(column) == 1 and len(rows) > 4 and min(column) > 2
        if shared and not only_bullets and not stray:
            kept.append(place)
            before = column
        else:
            before = before | column
    return kept


def _parts_ruled_column(x: float, rows: Sequence[Row]) -> bool:
    """Between drawn rules, a gap has to part most rows, and more than a list from its numbers."""
    parted = [row for row in rows if row.phrases[0].box.right < x < row.phrases[-1].box.left]
    crossing = sum(p.box.left < x < p.box.right for row in rows[2:] for p in row.phrases)
    firsts = [row.phrases[0].text for row in parted]
    labels = sum(
        bool(ENUMERATOR.fullmatch(text)) or (len(text) == 1 and not text.isdigit())
        for text in firsts
    )
    return len(parted) >= max(3, 0.6 * len(rows), 5 * crossing) and 2 * labels < len(parted)
