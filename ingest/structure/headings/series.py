"""Candidates that belong together: one line says little, and its siblings decide."""

import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable

from ingest.structure.headings.candidates import Candidate
from ingest.structure.headings.markers import Marker

Series = list[Candidate]

_OPEN_SERIES = 4


def group(candidates: Iterable[Candidate]) -> list[Series]:
    """Counted lines by their counting, and the others by their look."""
    by_look: dict[Hashable, Series] = defaultdict(list)
    counting = _Counting()
    for each in candidates:
        if each.marker and each.marker.kind == "counted" and not _is_styled(each):
            counting.add(each, each.marker)
        else:
            by_look[look(each)].append(each)
    return [*by_look.values(), *counting.series]


def look(candidate: Candidate) -> Hashable:
    """What headings of one level have in common."""
    line, marker = candidate.line, candidate.marker
    if line.level is not None:
        return line.level
    place = line.indent if line.style.align == "left" and len(line.style.rules) < 2 else None
    if line.style.rules:
        depth = len(marker.numbers) if marker and marker.kind == "dotted" else 1
        return line.style.rules, place, depth
    style = line.style._replace(align="left") if candidate.emphasis else None
    if marker:
        return marker.form, style, None if marker.kind in ("dotted", "named") else line.indent
    return candidate.text.isupper() and candidate.text.isascii() and not style, style, place


def _is_styled(candidate: Candidate) -> bool:
    return candidate.line.level is not None or bool(candidate.line.style.rules)


class _Counting:
    """Follows 1, 2, 3 through a document in which lists interrupt each other."""

    def __init__(self) -> None:
        self.series: list[Series] = []
        self._awaiting: dict[tuple[str, int], list[Series]] = defaultdict(list)

    def add(self, candidate: Candidate, marker: Marker) -> None:
        # Japanese typists go from full-width ９ to half-width 10.
        form, number = unicodedata.normalize("NFKC", marker.form), marker.numbers[0]
        best, likeness = None, 0
        for skipped in (0, 1):
            for series in reversed(self._awaiting[form, number - skipped][-_OPEN_SERIES:]):
                if (score := _likeness(series[-1], candidate) - 5 * skipped) > likeness:
                    best, likeness = (series, number - skipped), score
        if best:
            series, awaited = best
            waiting = self._awaiting[form, awaited]
            waiting[-_OPEN_SERIES:] = [s for s in waiting[-_OPEN_SERIES:] if s is not series]
        else:
            self.series.append(series := [])
        series.append(candidate)
        self._awaiting[form, number + 1].append(series)


def _likeness(one: Candidate, other: Candidate) -> int:
    if abs(one.line.indent - other.line.indent) > 2 or one.emphasis != other.emphasis:
        return 0
    return (
        1
        + 2 * (one.line.indent == other.line.indent)
        + 2 * (look(one) == look(other))
        + 2 * (one.is_phrase == other.is_phrase)
        + (bool(one.line.gap) == bool(other.line.gap))
    )
