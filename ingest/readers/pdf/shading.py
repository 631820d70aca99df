"""The lines that shading draws: the edges of stripes, and the gaps between tiles."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ingest.readers.pdf.drawing import Colour
from ingest.readers.pdf.geometry import Box, Rule

_HAIR = 0.4
_WIDEST_JOINT = 5.0
_SMALLEST_TILE = 8.0


def shade_edges(fills: Sequence[tuple[Box, Colour]]) -> Iterator[Rule]:
    """The upper and lower edges. One shows unless the same colour goes on beyond it."""
    by_colour: dict[Colour, list[Box]] = {}
    for area, colour in fills:
        by_colour.setdefault(colour, []).append(area)
    for areas in by_colour.values():
        for area in areas:
            x = area.x
            column = [other for other in areas if other.left <= x <= other.right]
            for edge, beyond in ((area.top, area.top - _HAIR), (area.bottom, area.bottom + _HAIR)):
                if not any(other.top <= beyond <= other.bottom for other in column):
                    yield Rule(edge, area.left, area.right)


def joints(fills: Sequence[Box], drawn: Sequence[Rule]) -> Iterator[Rule]:
    """The narrow gaps between shaded cells of one row, where no rule is drawn."""
    rows: dict[int, list[Box]] = {}
    for tile in fills:
        if min(tile.width, tile.height) > _SMALLEST_TILE:
            rows.setdefault(round(tile.top), []).append(tile)
    for row in rows.values():
        for a, b in pairwise(sorted(row)):
            joint = Rule((a.right + b.left) / 2, a.top - 1, min(a.bottom, b.bottom) + 1)
            if _HAIR < b.left - a.right < _WIDEST_JOINT and not any(
                abs(rule.at - joint.at) < _SMALLEST_TILE
                and rule.covers(joint.start, joint.end) > 0.5
                for rule in drawn
            ):
                yield joint
