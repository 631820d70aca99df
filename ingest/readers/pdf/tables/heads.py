"""The head of a table without vertical rules: how deep it is, and what each text in it spans."""

from collections.abc import Sequence
from itertools import pairwise

from ingest.readers.pdf.geometry import Rule
from ingest.readers.pdf.phrases import Phrase, Row
from ingest.readers.pdf.tables.columns import columns_of
from ingest.readers.pdf.tables.marks import is_number, is_value
from ingest.readers.pdf.tables.region import Region
from ingest.tables.likeness import look

_MOST_LINES = 9


def count_head_lines(region: Region, lines: Sequence[Row], places: Sequence[float]) -> int:
    """The lines above the last full rule before the data; else those above the first data."""
    data = next((i for i, line in enumerate(lines) if i and _is_data(line, places)), None)
    rules = region.full_rules
    ruled = [
        index
        for index, (a, b) in enumerate(pairwise(lines[: _MOST_LINES + 1]), 1)
        if any(a.box.y < y < b.box.y for y in rules)
        and any(len(x.phrases) > 1 for x in lines[:index])
    ]
    if ruled and (data is None or ruled[0] <= data + 1) and not _is_data(lines[0], places):
        return ruled[0]
    if data is None or data > _MOST_LINES or _is_data(lines[0], places):
        return 0
    while data > 1 and _leads_into_data(lines[data - 2 : data + 1], places):
        data -= 1
    return data


def head_spans(
    region: Region, lines: Sequence[Row], depth: int, places: Sequence[float]
) -> list[list[range]]:
    """For each line of the head, the columns that each of its phrases stands over."""
    extents = _extents(region, lines[depth:], places)
    spans = []
    for index, line in enumerate(lines[:depth]):
        reaches = [columns_of(phrase, places) for phrase in line.phrases]
        under = [r for r in region.horizontals if line.box.y < r.at < lines[index + 1].box.y]
        for number, phrase in enumerate(line.phrases if index < depth - 1 else ()):
            low = reaches[number - 1].stop if number else min(1, reaches[0].start)
            high = reaches[number + 1].start if number + 1 < len(reaches) else len(extents)
            reach, free = reaches[number], range(low, high)
            reaches[number] = _underlined(phrase, line, under, extents, reach, free) or _centred(
                phrase, extents, reach, free, lines[index + 1 : depth], places
            )
        spans.append(reaches)
    return spans


def _leads_into_data(lines: Sequence[Row], places: Sequence[float]) -> bool:
    """Whether the middle line is a band's name, or the first of a row whose values stand lower."""
    above, line, below = lines
    if len(line.phrases) == 1 and _in_stub(line, places):
        return True
    nearer = below.box.y - line.box.y < line.box.y - above.box.y - 0.2 * line.size
    return nearer and len(above.phrases) > len(line.phrases)


def _in_stub(line: Row, places: Sequence[float]) -> bool:
    return columns_of(line.phrases[0], places).start == 0


def _is_data(line: Row, places: Sequence[float]) -> bool:
    values = [p for p in line.phrases[1:] if is_number(p.text)]
    return _in_stub(line, places) and 2 * len(values) >= max(1, len(line.phrases) - 1)


def _extents(
    region: Region, body: Sequence[Row], places: Sequence[float]
) -> list[tuple[float, float]]:
    """From where to where each column's text reaches."""
    columns: list[list[Phrase]] = [[] for _ in range(len(places) + 1)]
    for phrase in (phrase for line in body for phrase in line.phrases):
        if len(reach := columns_of(phrase, places)) == 1:
            columns[reach[0]].append(phrase)
    bounds = pairwise([region.box.left, *places, region.box.right])
    return [
        (min(p.box.left for p in column), max(p.box.right for p in column)) if column else bound
        for column, bound in zip(columns, bounds, strict=True)
    ]


def _underlined(
    phrase: Phrase,
    line: Row,
    rules: Sequence[Rule],
    extents: Sequence[tuple[float, float]],
    reach: range,
    free: range,
) -> range | None:
    """The columns that a rule under this phrase alone runs over."""
    for rule in rules:
        if [p for p in line.phrases if rule.start < p.box.x < rule.end] == [phrase]:
            covered = [x for x in free if rule.covers(*extents[x]) > 0.5]
            if covered:
                return range(min(covered[0], reach.start), max(covered[-1] + 1, reach.stop))
    return None


def _centred(
    phrase: Phrase,
    extents: Sequence[tuple[float, float]],
    reach: range,
    free: range,
    below: Sequence[Row],
    places: Sequence[float],
) -> range:
    """The widest run of columns over whose middle a phrase stands, if it is not one column's."""
    if reach.start == 0 or (len(reach) == 1 and _aligns(phrase, reach, below, places)):
        return reach
    runs = [
        range(start, stop)
        for start in range(free.start, reach.start + 1)
        for stop in range(reach.stop, free.stop + 1)
        if abs((extents[start][0] + extents[stop - 1][1]) / 2 - phrase.box.x) < 1.5 * phrase.size
    ]
    return max(runs, key=len, default=reach)


def _aligns(phrase: Phrase, reach: range, below: Sequence[Row], places: Sequence[float]) -> bool:
    """Whether it is the first line of a head that goes on under it, in a line with other such."""
    under = [p for line in below for p in line.phrases if columns_of(p, places) == reach]
    if not under:
        return True
    a, b = phrase.box, under[0].box
    aligned = min(abs(a.left - b.left), abs(a.right - b.right), abs(a.x - b.x)) < 0.3 * phrase.size
    return aligned and look(phrase.text).kind != "period" and not is_value(under[0].text)
