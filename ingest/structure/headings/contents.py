"""Tables of contents: they are no headings, and they tell which lines are."""

import re
from collections.abc import Iterator, Sequence

from ingest.structure.headings.candidates import Candidate
from ingest.structure.typography import ends_sentence
from ingest.values.text import letters

_LEADER = re.compile(r"(?:(?:[.・…‥·_-] ?){3}|…|\t|   )\s*(?:\d{1,4}|[ivx]{1,5})$")
_FEWEST_ENTRIES = 3
_LONGEST = 250

Targets = dict[Candidate, Candidate | None]


def without_contents(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Also marks the candidates that the tables list."""
    targets = _targets(candidates)
    echoes = set(targets.values()) - targets.keys()
    left_out = {each for run in _runs(candidates, echoes) for each in _table_in(run, targets)}
    for entry in left_out:
        if target := targets.get(entry):
            target.listed = True
    return [each for each in candidates if each not in left_out]


def _targets(candidates: Sequence[Candidate]) -> Targets:
    """The lines that point to a later place: by its very words, a page number or a link."""
    targets: Targets = {}
    later: dict[object, Candidate] = {}
    for each in reversed(candidates):
        is_entry = each.marker or (each.whole and not ends_sentence(each.text))
        if is_entry and len(each.text) < _LONGEST:
            words = letters(each.words[:80])[:40]
            key = (each.numbers, words[:20]) if each.numbers else words
            links = any(anchor.href.startswith("#") for anchor in each.line.anchors[:1])
            if key in later or links or _LEADER.search(each.text[-40:]):
                targets[each] = later.get(key)
            later[key] = later[words] = each
    return targets


def _runs(
    candidates: Sequence[Candidate], echoes: set[Candidate | None]
) -> Iterator[list[Candidate]]:
    """Candidates with no text between them, but for the rest of a wrapped entry."""
    run: list[Candidate] = []
    for each in candidates:
        line = each.line
        is_heading = line.level is not None or line.style.rules or (line.gap and each in echoes)
        between = each.start - run[-1].end if run else 0
        if is_heading or between > (0 if line.gap else 1) or not each.whole:
            if run:
                yield run
            run = []
        if not is_heading:
            run.append(each)
    yield run


def _table_in(run: list[Candidate], targets: Targets) -> list[Candidate]:
    places = [place for place, each in enumerate(run) if each in targets]
    if not places:
        return []
    start, end = places[0], places[-1] + 1
    # A table may be out of date, so what clings to it belongs to it.
    while start and not run[start].line.gap and run[start - 1].marker:
        start -= 1
    while end < len(run) and not run[end].line.gap:
        end += 1
    marked = all(each.marker or each.line.item for each in run[start:end])
    enough = len(places) >= _FEWEST_ENTRIES - marked and len(places) * 2 >= end - start
    return run[start:end] if enough else []
