"""Tables of contents: they repeat the headings, and are none."""

import re
from collections.abc import Iterator, Sequence

from ingest.structure.headings.candidates import Candidate
from ingest.structure.typography import letters

_LEADER = re.compile(r"(?:(?:[.・…‥·_-] ?){3}|…|\t|   )\s*(?:\d{1,4}|[ivx]{1,5})$")
_FEWEST_ENTRIES = 3


def without_contents(candidates: Sequence[Candidate]) -> list[Candidate]:
    entries = _entries(candidates)
    left_out = {each for run in _runs(candidates) for each in _table_in(run, entries)}
    return [each for each in candidates if each not in left_out]


def _entries(candidates: Sequence[Candidate]) -> set[Candidate]:
    """Those that point to a later place: by a page number, by a link, or by its very words."""
    entries = set()
    later: set[str] = set()
    for each in reversed(candidates):
        if each.whole or each.marker:
            key = letters(each.words[:60])[:24]
            numbered = f"{each.marker.numbers}{key}" if each.marker and each.marker.numbers else key
            links = any(anchor.href.startswith("#") for anchor in each.line.anchors[:1])
            if numbered in later or links or _LEADER.search(each.text[-40:]):
                entries.add(each)
            later.update((key, numbered))
    return entries


def _runs(candidates: Sequence[Candidate]) -> Iterator[list[Candidate]]:
    """Candidates with no text between them, but for the rest of a wrapped entry."""
    run: list[Candidate] = []
    for each in candidates:
        styled = each.line.level is not None or bool(each.line.style.rules)
        between = each.start - run[-1].end if run else 0
        if styled or between > (0 if each.line.gap else 1) or not each.whole:
            yield run
            run = []
        if not styled:
            run.append(each)
    yield run


def _table_in(run: list[Candidate], entries: set[Candidate]) -> list[Candidate]:
    places = [place for place, each in enumerate(run) if each in entries]
    if not places:
        return []
    start, end = places[0], places[-1] + 1
    # A table may be out of date, so what clings to it belongs to it.
    while start and not run[start].line.gap and run[start - 1].marker:
        start -= 1
    while end < len(run) and not run[end].line.gap:
        end += 1
    marked = all(each.marker for each in run[start:end])
    enough = len(places) >= _FEWEST_ENTRIES - marked and len(places) * 2 >= end - start
    return run[start:end] if enough else []
