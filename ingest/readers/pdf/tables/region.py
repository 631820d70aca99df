"""A part of a sheet that may be a table."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ingest.readers.pdf.geometry import Box, Rule, merged
from ingest.readers.pdf.phrases import Phrase
from ingest.readers.pdf.sheet import Sheet

COLUMN_BREAK = 13.0
"""The widest break in a rule, or in shading, that only marks the gap between two columns."""
_DOUBLE_RULE = 4.0
"""Rules this close have no text between them."""


@dataclass(frozen=True)
class Region:
    box: Box
    phrases: list[Phrase]
    horizontals: list[Rule]
    """Those at its upper and lower edge too."""
    verticals: list[Rule]
    """Only those with text on both sides."""
    is_net: bool = False
    """It was found by rules that cross."""

    @property
    def size(self) -> float:
        """The usual size of its letters."""
        return sorted(phrase.size for phrase in self.phrases)[len(self.phrases) // 2]

    @property
    def full_rules(self) -> list[float]:
        """Where a rule runs across nearly all of it."""
        left, right = self.box.left, self.box.right
        return [
            rule.at
            for rule in merged(self.horizontals, gap=COLUMN_BREAK)
            if rule.covers(left, right) > (0.85 if rule.start < left + COLUMN_BREAK else 0.95)
        ]


def region_at(box: Box, sheet: Sheet, phrases: Iterable[Phrase]) -> Region | None:
    """None if there is too little text in the box for a table."""
    verticals = _within(sheet.verticals, box.left, box.right, box.top, box.bottom)
    inside = [p for p in phrases if box.holds(p.box) for p in _cut(p, verticals)]
    if len(inside) < 3:
        return None
    first, last = min(p.box.x for p in inside), max(p.box.x for p in inside)
    edges = _within(sheet.shade_edges, box.top, box.bottom, box.left, box.right, gap=COLUMN_BREAK)
    horizontals = [*sheet.horizontals, *(edge for edge in edges if edge.length > 0.8 * box.width)]
    return Region(
        box,
        inside,
        _within(horizontals, box.top, box.bottom, box.left, box.right),
        [rule for rule in verticals if first < rule.at < last],
    )


def _within(
    rules: Iterable[Rule], low: float, high: float, start: float, end: float, gap: float = 3.0
) -> list[Rule]:
    clipped = (
        Rule(rule.at, max(rule.start, start), min(rule.end, end))
        for rule in rules
        if low - 2 <= rule.at <= high + 2
    )
    return merged((rule for rule in clipped if rule.length > 4), _DOUBLE_RULE, gap)


def _cut(phrase: Phrase, verticals: Sequence[Rule]) -> Iterator[Phrase]:
    """The phrase, in parts where a rule passes between its words."""
    left, right, y = phrase.box.left, phrase.box.right, phrase.box.y
    walls = [r.at for r in verticals if left < r.at < right and r.start < y < r.end]
    start = 0
    for index, (a, b) in enumerate(pairwise(phrase.words) if walls else (), 1):
        if any(a.box.right - a.box.height / 2 <= wall <= b.box.left + 1.5 for wall in walls):
            yield Phrase(phrase.words[start:index])
            start = index
    yield Phrase(phrase.words[start:]) if start else phrase
