"""A book's table of contents, which says how its files stand to each other."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ingest.structure.line import Line
from ingest.values.text import letters

_OPENING_LINES = 3


class Entry(NamedTuple):
    href: str
    label: str
    depth: int


def entries(root: Any) -> Iterator[Entry]:
    """Of version 2's NCX file, or of version 3's navigation document."""
    for point in root.iter("{*}navPoint"):
        if (target := point.find("{*}content")) is not None:
            label = point.findtext("{*}navLabel/{*}text", "")
            yield Entry(target.get("src", ""), label, 1 + _count_above(point, "navPoint"))
    for nav in root.iter("{*}nav"):
        for link in nav.iter("{*}a") if "toc" in nav.attrib.values() else ():
            yield Entry(link.get("href", ""), "".join(link.itertext()), _count_above(link, "li"))


def at_their_depths(lines: Sequence[Line], listed: Sequence[Entry]) -> Sequence[Line]:
    """Each file may begin with a first-level heading, or with a title that is only styled."""
    if not listed:
        return lines
    depths = {letters(entry.label): entry.depth for entry in reversed(listed) if entry.label}
    top = min((line.level for line in lines if line.level), default=0)
    shift = max(listed[0].depth - top, 0)

    def level(place: int, line: Line) -> int | None:
        if line.level:
            return max(line.level + shift, depths.get(letters(line.text), 0))
        return depths.get(letters(line.text)) if not top and place < _OPENING_LINES else None

    return [replace(line, level=level(place, line)) for place, line in enumerate(lines)]


def _count_above(element: Any, tag: str) -> int:
    return sum(1 for _ in element.iterancestors(f"{{*}}{tag}"))
