"""The rows and spans of a table whose columns only white space parts."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ingest.readers.pdf.geometry import Rule, merged
from ingest.readers.pdf.phrases import Row
from ingest.readers.pdf.tables.heads import count_head_lines, head_spans
from ingest.readers.pdf.tables.region import COLUMN_BREAK, Region
from ingest.readers.pdf.tables.ruling import Strip, between, close_stacks, crossed
from ingest.readers.pdf.tables.wrapped_rows import Records


def spaced_strips(region: Region, lines: list[Row], places: list[float]) -> list[Strip]:
    """Below the head a short rule, such as one above a total, says little about spans."""
    depth = count_head_lines(region, lines, places)
    strips = list(_head_strips(region, lines, depth, places))
    whole = merged(region.horizontals, gap=COLUMN_BREAK)
    rules = sorted(rule.at for rule in whole if rule.length > 0.5 * region.box.width)
    bands: dict[int, list[Row]] = {}
    for line in lines[depth:]:
        bands.setdefault(bisect(rules, line.box.y), []).append(line)
    records = Records.of(lines[depth:], places)
    for band in bands.values():
        for row in records.rows(band, len(bands), len(lines) - depth):
            top = between(strips[-1].lines, row) if strips else 0.0
            strips.append(Strip(row, top, open_left=_spanned(row, places)))
    if len(bands) > max(2, 0.7 * (len(strips) - depth)):
        _join_stub(strips[depth:], whole, (region.box.left, places[0]), places)
    return strips


def _head_strips(
    region: Region, lines: list[Row], depth: int, places: list[float]
) -> Iterator[Strip]:
    """A strip for each line. A head goes on downwards until a rule or a narrower head ends it."""
    columns = list(pairwise([region.box.left, *places, region.box.right]))
    above: dict[int, range] = {}
    for index, spans in enumerate(head_spans(region, lines, depth, places)):
        before, line = lines[max(index - 1, 0)], lines[index]
        strip = Strip([line], between([before], [line]))
        rules = [rule for rule in region.horizontals if before.box.y < rule.at < line.box.y]
        here = {x: span for span in spans for x in span}
        for x, ends in enumerate(columns if index else ()):
            upper = above.get(x, range(x, x + 1))
            ruled = x in above and any(rule.covers(*ends) > 0.5 for rule in rules)
            if not ruled and all(here.get(k, upper) == upper for k in upper):
                strip.open_above.add(x)
                here |= {x: upper} if x in above else {}
        strip.open_left = {x for span in here.values() for x in span[1:]}
        above = here
        yield strip


def _spanned(lines: Sequence[Row], places: Sequence[float]) -> set[int]:
    """A text that stands alone across columns of data heads them all."""
    over = crossed(lines, places)
    alone = all(len(line.phrases) == 1 for line in lines)
    return set(range(2, len(places) + 1)) if alone and over and 1 not in over else over


def _join_stub(
    body: list[Strip], rules: list[Rule], stub: tuple[float, float], places: list[float]
) -> None:
    """Where rules part the rows but stop short of the first column, its cells span."""
    for upper, lower in pairwise(body):
        between = [r for r in rules if upper.lines[-1].box.y < r.at < lower.lines[0].box.y]
        if between and all(rule.covers(*stub) < 0.3 for rule in between):
            lower.open_above.add(0)
    close_stacks(body, places)
