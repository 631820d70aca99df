"""The bars of the timeline: one for each year, month or run of years."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hub.search.facets import Bucket
from hub.search.request import Search

_MOST_BARS = 40
_WIDTHS = (1, 2, 5, 10, 25, 50, 100, 250, 500)


class Bar(NamedTuple):
    since: str
    until: str
    documents: int
    is_chosen: bool

    @property
    def label(self) -> str:
        return self.since if self.since == self.until else f"{self.since}–{self.until}"


def year_bars(years: Sequence[Bucket], search: Search) -> list[Bar]:
    """A range of several years zooms in; within one year, the others stay in view."""
    counts = {int(bucket["value"]): bucket["count"] for bucket in years}
    since, until = int((search.since or "0")[:4]), int((search.until or "9999")[:4])
    if since < until:
        counts = {year: count for year, count in counts.items() if since <= year <= until}
    elif counts and max(counts) - min(counts) >= _MOST_BARS:
        near = range(since - _MOST_BARS // 2 + 1, since + _MOST_BARS // 2)
        counts = {year: count for year, count in counts.items() if year in near}
    return list(_bars(counts, since if since == until else None)) if counts else []


def _bars(counts: dict[int, int], chosen: int | None) -> Iterator[Bar]:
    """Years stand alone where they fit; else the recent ones do, and the older ones in runs."""
    first, last = min(counts), max(counts)
    alone_from = first if last - first < _MOST_BARS else (last - _MOST_BARS * 2 // 3) // 10 * 10
    width = next(
        w for w in _WIDTHS if (alone_from - first) / w <= _MOST_BARS // 4 or w == _WIDTHS[-1]
    )
    runs = Counter[int]()
    for year, count in counts.items():
        if year < alone_from:
            runs[year // width * width] += count
    for start, count in sorted(runs.items()):
        yield Bar(f"{max(start, 1):04}", f"{min(start + width, alone_from) - 1:04}", count, False)
    for year in range(alone_from, last + 1):
        yield Bar(f"{year:04}", f"{year:04}", counts.get(year, 0), year == chosen)


def month_bars(months: Sequence[Bucket], search: Search) -> list[Bar]:
    counts = {bucket["value"]: bucket["count"] for bucket in months}
    names = [f"{months[0]['value'][:4]}-{month:02}" for month in range(1, 13)] if months else []
    return [Bar(m, m, counts.get(m, 0), search.since == search.until == m) for m in names]
