"""A region's full ruling: the rules that are drawn, and those that a reader imagines."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ingest.pdf.geometry import Box, Rule, merged
from ingest.pdf.phrases import Phrase, Row, rows_of
from ingest.pdf.tables.columns import columns_of, cut_at, find_columns
from ingest.pdf.tables.heads import count_head_lines, head_spans
from ingest.pdf.tables.marks import CURRENCY, is_number, is_value
from ingest.pdf.tables.records import Records
from ingest.pdf.tables.region import COLUMN_BREAK, Region


@dataclass
class Strip:
    """The text between two horizontal rules, drawn or imagined."""

    lines: list[Row]
    top: float
    open_above: set[int] = field(default_factory=set)
    """The columns whose cell goes on from the strip above."""
    open_left: set[int] = field(default_factory=set)
    """The columns whose cell goes on from the column before."""


@dataclass(frozen=True)
class Ruling:
    box: Box
    places: list[float]
    """Between the columns."""
    strips: list[Strip]

    def horizontals(self) -> Iterator[Rule]:
        columns = list(pairwise([self.box.left, *self.places, self.box.right]))
        for strip in self.strips:
            closed = (ends for x, ends in enumerate(columns) if x not in strip.open_above)
            yield from (Rule(strip.top, *ends) for ends in closed)
        yield Rule(self.box.bottom, self.box.left, self.box.right)

    def verticals(self) -> Iterator[Rule]:
        for strip, bottom in zip(self.strips, self.bottoms(), strict=True):
            for x, at in enumerate([self.box.left, *self.places, self.box.right]):
                if x not in strip.open_left:
                    yield Rule(at, strip.top, bottom)

    def bottoms(self) -> list[float]:
        return [*(strip.top for strip in self.strips[1:]), self.box.bottom]


def rule(region: Region) -> Ruling | None:
    """None if the region has no columns."""
    lines = rows_of(region.phrases, rejoin=not region.verticals)
    if not region.is_net:
        lines = [_with_signs_joined(line) for line in lines]
    if not (places := find_columns(region, lines)):
        return None
    drawn = {vertical.at for vertical in region.verticals}
    imagined = [x for x in places if x not in drawn]
    lines = [cut_at(imagined, line) for line in lines]
    if 2 * len(imagined) >= len(places):
        strips = _open_strips(region, lines, places)
    else:
        strips = _ruled_strips(region, [p for line in lines for p in line.phrases], places)
    strips[0].top = region.box.top
    return Ruling(region.box, places, strips)


def _with_signs_joined(line: Row) -> Row:
    """Accounts set a currency sign at the left of the column, far from its number."""
    phrases: list[Phrase] = []
    for phrase in line.phrases:
        if phrases and CURRENCY.fullmatch(phrases[-1].text) and is_number(phrase.text):
            phrases[-1] = Phrase([*phrases[-1].words, *phrase.words])
        else:
            phrases.append(phrase)
    return Row(phrases)


def _open_strips(region: Region, lines: list[Row], places: list[float]) -> list[Strip]:
    """Where white space parts the columns, a short rule says little about spans below the head."""
    depth = count_head_lines(region, lines, places)
    strips = list(_head_strips(region, lines, depth, places))
    whole = merged(region.horizontals, gap=COLUMN_BREAK)
    rules = sorted(rule.at for rule in whole if rule.length > 0.5 * region.box.width)
    bands: dict[int, list[Row]] = {}
    for line in lines[depth:]:
        bands.setdefault(bisect(rules, line.box.y), []).append(line)
    records = Records.of(lines[depth:], places)
    for band in bands.values():
        for row in _rows(band, records, len(bands), len(lines) - depth):
            top = _between(strips[-1].lines, row) if strips else 0.0
            strips.append(Strip(row, top, open_left=_spanned(row, places)))
    if places and len(bands) > max(2, 0.7 * (len(strips) - depth)):
        _join_stub(strips[depth:], whole, (region.box.left, places[0]), places)
    return strips


def _join_stub(
    body: list[Strip], rules: list[Rule], stub: tuple[float, float], places: list[float]
) -> None:
    """Where rules part the rows but stop short of the first column, its cells span."""
    for upper, lower in pairwise(body):
        between = [r for r in rules if upper.lines[-1].box.y < r.at < lower.lines[0].box.y]
        if between and all(rule.covers(*stub) < 0.3 for rule in between):
            lower.open_above.add(0)
    _close_stacks(body, places)


def _head_strips(
    region: Region, lines: list[Row], depth: int, places: list[float]
) -> Iterator[Strip]:
    """A strip for each line. A head goes on downwards until a rule or a narrower head ends it."""
    above: dict[int, range] = {}
    strips = []
    for index, spans in enumerate(head_spans(region, lines, depth, places)):
        line = lines[index]
        strip = Strip([line], _between(lines[index - 1 : index], [line]) if index else 0.0)
        rules = [
            r for r in region.horizontals if index and lines[index - 1].box.y < r.at < line.box.y
        ]
        here = {x: span for span in spans for x in span}
        for x, (left, right) in enumerate(pairwise([region.box.left, *places, region.box.right])):
            upper = above.get(x, range(x, x + 1))
            ruled = x in above and any(r.covers(left, right) > 0.5 for r in rules)
            if index and not ruled and all(here.get(k, upper) == upper for k in upper):
                strip.open_above.add(x)
                if x in above:
                    here[x] = upper
        strip.open_left = {x for span in here.values() for x in span[1:]}
        above = here
        strips.append(strip)
    yield from strips


def _ruled_strips(region: Region, phrases: list[Phrase], places: list[float]) -> list[Strip]:
    """Where rules part the columns, a missing rule makes a span, unless the text says otherwise."""
    rules = [*_row_rules(region, places), *_rules_over_verticals(region)]
    tops = [region.box.top, *sorted({rule.at for rule in rules})]
    parts: list[list[Phrase]] = [[] for _ in tops]
    for phrase in phrases:
        parts[max(bisect(tops, phrase.box.y) - 1, 0)].append(phrase)
    bands = [rows_of(part, rejoin=False) for part in parts]
    lines = [line for band in bands for line in band]
    records = Records.of(lines, places)
    columns = list(pairwise([region.box.left, *places, region.box.right]))
    filled = sum(map(bool, bands))
    strips: list[Strip] = []
    for top, band in zip(tops, bands, strict=True):
        is_head = (
            filled > 1 and not any(strip.lines for strip in strips) and len(band) < 0.5 * len(lines)
        )
        first, *rest = (
            [band] if is_head or not band else _rows(band, records, filled - 1, len(lines))
        )
        here = [rule for rule in rules if rule.at == top]
        unruled = {x for x, ends in enumerate(columns) if sum(r.covers(*ends) for r in here) < 0.5}
        strips.append(Strip(first, top, open_above=unruled if strips else set()))
        strips += (Strip(row, _between(upper, row)) for upper, row in pairwise([first, *rest]))
    _open_sideways(region, strips, places)
    _close_stacks(strips, places)
    return strips


def _row_rules(region: Region, places: list[float]) -> list[Rule]:
    """The inner horizontals that run from one side of a column to the other, unlike underlines."""
    box = region.box
    columns = list(pairwise([box.left, *places, box.right]))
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


def _rows(band: list[Row], records: Records, bands: int, lines: int) -> list[list[Row]]:
    rules_part_rows = bands > 2 and len(band) < max(0.5 * lines, 4)
    return [band] if rules_part_rows and not records.are_several(band) else records.split(band)


def _between(upper: Sequence[Row], lower: Sequence[Row]) -> float:
    return (upper[-1].box.y + lower[0].box.y) / 2


def _crossed(lines: Sequence[Row], places: Sequence[float]) -> set[int]:
    return {x for line in lines for p in line.phrases for x in columns_of(p, places)[1:]}


def _spanned(lines: Sequence[Row], places: Sequence[float]) -> set[int]:
    """A text that stands alone across columns of data heads them all."""
    crossed = _crossed(lines, places)
    alone = all(len(line.phrases) == 1 for line in lines)
    return set(range(2, len(places) + 1)) if alone and crossed and 1 not in crossed else crossed


def _texts(strip: Strip, places: Sequence[float]) -> dict[int, str]:
    return {bisect(places, p.box.x): p.text for line in strip.lines for p in line.phrases}


def _open_sideways(region: Region, strips: list[Strip], places: list[float]) -> None:
    bottoms = [*(strip.top for strip in strips[1:]), region.box.bottom]
    for x, place in enumerate(places, 1):
        rules = [rule for rule in region.verticals if rule.at == place]
        mostly_drawn = sum(rule.length for rule in rules) > 0.4 * region.box.height
        for strip, bottom in zip(strips, bottoms, strict=True):
            if sum(rule.covers(strip.top, bottom) for rule in rules) > 0.5:
                continue
            texts = _texts(strip, places)
            two_cells = x - 1 in texts and x in texts and max(len(texts[x]), len(texts[x - 1])) > 1
            if x in _crossed(strip.lines, places) or (mostly_drawn and not two_cells):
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


def _close_stacks(strips: list[Strip], places: list[float]) -> None:
    """Part what no rule parts but is no one cell: values, or a name beside each ruled row."""
    texts = [_texts(strip, places) for strip in strips]
    for x in range(len(places) + 1):
        unruled = [y for y, strip in enumerate(strips) if x in strip.open_above]
        named = sum(x in texts[y] and x in texts[y - 1] for y in unruled)
        names_each_row = named >= max(3, 0.6 * len(strips))
        for y in unruled:
            values = all(x in texts[k] and is_value(texts[k][x]) for k in (y - 1, y))
            reshaped = any(
                (k in strips[y].open_left) != (k in strips[y - 1].open_left) for k in (x, x + 1)
            )
            if names_each_row or values or reshaped:
                strips[y].open_above.discard(x)
