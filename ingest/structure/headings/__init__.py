"""Which lines are headings and list items, and how deep."""

from collections.abc import Sequence
from dataclasses import dataclass

from ingest.structure.headings.candidates import Candidate, find_candidates
from ingest.structure.headings.contents import without_contents
from ingest.structure.headings.depths import Heading, depths_of, headings_in
from ingest.structure.headings.series import Series, group
from ingest.structure.headings.verdicts import choose_headings
from ingest.structure.layout import Layout
from ingest.structure.line import Line

_NO_BULLETS = ("#", "=", "[", "<", "/", ";", "%", ":", "@", "!")


@dataclass(frozen=True)
class Outline:
    headings: list[Heading]
    items: list[Candidate]


def find_outline(layout: Layout) -> Outline:
    all_series = group(without_contents(list(find_candidates(layout))))
    headings = headings_in(choose_headings(layout, all_series))
    taken = {heading.candidate for heading in headings}
    items = [each for series in all_series for each in _items(series) if each not in taken]
    return Outline(headings, items)


def find_headings(lines: Sequence[Line], *, wrapped: bool = False) -> dict[int, int]:
    """The depth, from 1, of each heading, by its index. Only lines of the body zone are taken."""
    headings = find_outline(Layout(lines, wrapped=wrapped)).headings
    starts = (heading.candidate.start for heading in headings)
    return dict(zip(starts, depths_of(headings), strict=True))


def _items(series: Series) -> Series:
    """A number or a dash that only happens to begin a line has no sibling."""
    marker = series[0].marker
    listed = len(series) > 1 and marker is not None and not marker.form.startswith(_NO_BULLETS)
    if listed and marker and marker.kind in ("dotted", "named"):
        return [each for each in series if each.line.item or (each.apart and each.line.gap)]
    return [each for each in series if listed or each.line.item]
