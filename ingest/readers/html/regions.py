"""Which lines are the page's own. Class names mislead, so the amount of text has a say."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from ingest.readers.html.roles import Role
from ingest.structure.line import Line, Zone

_LONGEST_MEAN_CELL = 60
_LABEL = 20
_FURNITURE_TAGS = ("nav", "aside", "footer")


class Extent(NamedTuple):
    """The lines of an element. Inner elements come first."""

    role: Role
    start: int
    end: int
    node: LexborNode


class _Sums:
    """The sum of a number for each line, over any extent."""

    def __init__(self, numbers: Iterable[int]) -> None:
        self._before = [0, *accumulate(numbers)]
        self.total = self._before[-1]

    def of(self, extent: Extent) -> int:
        return self._before[extent.end] - self._before[extent.start]


def mark_zones(lines: Sequence[Line], extents: Sequence[Extent]) -> None:
    if tables := [extent for extent in extents if extent.role == "table"]:
        _mark(lines, _data_tables(lines, tables), "table")
    if around := [extent for extent in extents if extent.role in ("furniture", "masthead")]:
        _mark(lines, _furniture(lines, around), "furniture")


def main_content(lines: Sequence[Line], extents: Sequence[Extent]) -> range:
    """The innermost element that is called content and has most of the page's own prose."""
    prose = _Sums(_prose(line) if line.zone != "furniture" else 0 for line in lines)
    for extent in extents:
        if extent.role == "content" and prose.of(extent) > prose.total * 0.7:
            return range(extent.start, extent.end)
    return range(len(lines))


def _prose(line: Line) -> int:
    """The letters of a line beyond those of a label, links aside."""
    beyond = len(line.text) - _LABEL
    if beyond > 0 and line.anchors:
        beyond -= sum([len(anchor.text) for anchor in line.anchors])
    return beyond if beyond > 0 else 0


def _furniture(lines: Sequence[Line], extents: Sequence[Extent]) -> Iterator[Extent]:
    amounts = _Sums(map(_prose, lines))
    if amounts.total < 500:
        amounts = _Sums(len(line.text) for line in lines)
    titles = _Sums(line.level == 1 and not line.anchors for line in lines)
    links = _Sums(len(line.anchors) for line in lines)
    for extent in extents:
        words = f"{extent.node.attributes.get('class')} {extent.node.attributes.get('id')}"
        certain = extent.node.tag in _FURNITURE_TAGS or "comment" in words
        is_wrapper = amounts.of(extent) > amounts.total * (0.9 if certain else 0.5)
        has_title = titles.of(extent) == titles.total > 0
        if extent.role == "masthead" and extent.node.tag == "header":
            # The header of an article holds its title and byline; that of a site, its links.
            if links.of(extent) > 3 and not (is_wrapper or titles.of(extent)):
                yield extent
        elif not (is_wrapper or has_title):
            yield extent


def _data_tables(lines: Sequence[Line], tables: Sequence[Extent]) -> Iterator[Extent]:
    """Grids of short cells. A table that holds another, a heading or a list lays out the page."""
    for table, before in zip(tables, [None, *tables], strict=False):
        if before and before.start >= table.start:
            continue
        inside = lines[table.start : table.end]
        rows, cells = len(table.node.css("tr")), len(table.node.css("td, th"))
        short = sum(len(line.text) for line in inside) < cells * _LONGEST_MEAN_CELL
        if rows > 1 and cells > rows * 1.7 and short and not any(e.level or e.item for e in inside):
            yield table


def _mark(lines: Sequence[Line], extents: Iterable[Extent], zone: Zone) -> None:
    marked = 0
    for start, end in sorted((extent.start, extent.end) for extent in extents):
        for line in lines[max(start, marked) : end]:
            line.zone = zone
        marked = max(marked, end)
