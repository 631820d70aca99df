"""The rows and spans of a table whose columns are ruled."""

from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise

from ingest.readers.pdf.geometry import Rule, around
from ingest.readers.pdf.phrases import Phrase, rows_of
from ingest.readers.pdf.tables.region import Region
from ingest.readers.pdf.tables.ruling import Strip, between, close_stacks, crossed, texts_in
from ingest.readers.pdf.tables.wrapped_rows import Records


def ruled_strips(region: Region, phrases: list[Phrase], places: list[float]) -> list[Strip]:
    """A missing rule makes a span, unless the text says otherwise."""
    rules = [*_row_rules(region, places), *_rules_over_verticals(region)]
    tops = [region.box.top, *sorted({rule.at for rule in rules})]
    parts: list[list[Phrase]] = [[] for _ in tops]
    for phrase in phrases:
        parts[max(bisect(tops, phrase.box.y) - 1, 0)].append(phrase)
    bands = [rows_of(part, rejoin=False) for part in parts]
    lines = [line for band in bands for line in band]
    records = Records.of(lines, places)
    columns = list(pairwise([region.box.left, *places, region.box.right]))
    filled = [band for band in bands if band]
    strips: list[Strip] = []
    for top, band in zip(tops, bands, strict=True):
        is_head = band is filled[0] and 2 * len(band) < len(lines)
        first, *rest = (
            [band] if is_head or not band else records.rows(band, len(filled) - 1, len(lines))
        )
        here = [rule for rule in rules if rule.at == top]
        unruled = {x for x, ends in enumerate(columns) if sum(r.covers(*ends) for r in here) < 0.5}
        strips.append(Strip(first, top, open_above=unruled if strips else set()))
        strips += (Strip(row, between(upper, row)) for upper, row in pairwise([first, *rest]))
    _open_sideways(region, strips, places)
    close_stacks(strips, places)
    return strips


def _row_rules(region: Region, places: list[float]) -> list[Rule]:
    """The inner horizontals that run from one side of a column to the other, unlike underlines."""
    box = region.box
    # The box may be that of a frame, or of rules that overshoot.
    text = around(phrase.box for phrase in region.phrases)
    columns = list(pairwise([text.left, *places, text.right]))
    return [
        rule
        for rule in region.horizontals
        if box.top + 3 < rule.at < box.bottom - 3
        and any(rule.start < left + 2.5 and rule.end > right - 2.5 for left, right in columns)
    ]


def _rules_over_verticals(region: Region) -> Iterator[Rule]:
    """A vertical that begins in the middle of a cell leaves a head that spans above it."""
    box, verticals = region.box, region.verticals
    for y in sorted({rule.start for rule in verticals if rule.start > box.top + region.size}):
        if any(abs(rule.at - y) < 6 for rule in region.horizontals):
            continue
        walls = sorted(rule.at for rule in verticals if rule.start < y - 6 < rule.end)
        for left, right in pairwise([box.left, *walls, box.right]):
            if any(rule.start == y and left < rule.at < right for rule in verticals):
                yield Rule(y, left, right)


def _open_sideways(region: Region, strips: list[Strip], places: list[float]) -> None:
    bottoms = [*(strip.top for strip in strips[1:]), region.box.bottom]
    for x, place in enumerate(places, 1):
        rules = [rule for rule in region.verticals if rule.at == place]
        mostly_drawn = sum(rule.length for rule in rules) > 0.4 * region.box.height
        for strip, bottom in zip(strips, bottoms, strict=True):
            if sum(rule.covers(strip.top, bottom) for rule in rules) > 0.5:
                continue
            texts = texts_in(strip, places)
            two_cells = x - 1 in texts and x in texts and max(len(texts[x]), len(texts[x - 1])) > 1
            if x in crossed(strip.lines, places) or (mostly_drawn and not two_cells):
                strip.open_left.add(x)
    for strip in strips:
        _part_neighbours(strip, places)


def _part_neighbours(strip: Strip, places: list[float]) -> None:
    """Texts that stand far apart in one span are the heads of groups of columns."""
    for a, b in pairwise(strip.lines[0].phrases) if len(strip.lines) == 1 else ():
        between = range(bisect(places, a.box.right) + 1, bisect(places, b.box.left) + 1)
        if between and strip.open_left.issuperset(between) and min(len(a.text), len(b.text)) > 1:
            middle = (a.box.right + b.box.left) / 2
            strip.open_left.remove(min(between, key=lambda x: abs(places[x - 1] - middle)))
