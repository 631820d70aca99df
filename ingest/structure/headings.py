"""Which lines are headings, and how deep."""

from collections.abc import Sequence

from ingest.structure.line import Line


def find_headings(lines: Sequence[Line], *, wrapped: bool = False) -> dict[int, int]:
    """The depth, from 1, of each heading, by its index. Only lines of the body zone are taken."""
    depths: dict[int, int] = {}
    ranks: list[tuple[float, float]] = []
    for index, line in enumerate(lines):
        stands_out = line.style.bold or line.style.size > 1
        if line.zone == "body" and (line.level or (stands_out and len(line.text) < 80)):
            rank = (line.level or 7, -line.style.size)
            ranks = [*(other for other in ranks if other < rank), rank]
            depths[index] = len(ranks)
    return depths
