"""A region's full ruling: the rules that are drawn, and those that a reader imagines."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ingest.readers.pdf.geometry import Box, Rule
from ingest.readers.pdf.phrases import Row
from ingest.readers.pdf.tables.columns import columns_of
from ingest.readers.pdf.tables.marks import is_value


@dataclass
class Strip:
    """The text between two horizontal rules, drawn or implied."""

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


def between(upper: Sequence[Row], lower: Sequence[Row]) -> float:
    return (upper[-1].box.y + lower[0].box.y) / 2


def crossed(lines: Sequence[Row], places: Sequence[float]) -> set[int]:
    return {x for line in lines for p in line.phrases for x in columns_of(p, places)[1:]}


def texts_in(strip: Strip, places: Sequence[float]) -> dict[int, str]:
    return {bisect(places, p.box.x): p.text for line in strip.lines for p in line.phrases}


def close_stacks(strips: list[Strip], places: list[float]) -> None:
    """Part what no rule parts but is no one cell: values, or a name beside each ruled row."""
    texts = [texts_in(strip, places) for strip in strips]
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
