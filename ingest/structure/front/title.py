"""The title: what the markup, the file's own name for itself and the look of the lines agree on."""

import re
from collections.abc import Mapping, Sequence

from ingest.structure.document import Inferred
from ingest.structure.front.page import Front
from ingest.structure.front.prominence import TOP, Title, Top, clean, declaration
from ingest.structure.headings.depths import Heading
from ingest.structure.layout import Layout
from ingest.structure.line import Hints, Line
from ingest.structure.typography import unwrap
from ingest.values.cues import Cue, Cued
from ingest.values.runs import without_note_marks
from ingest.values.text import letters
from ingest.values.titles import clean_file_title

_ENOUGH = 3
_ENOUGH_AGAINST_A_HINT = 9
# By a line's rank (plain, heading, first-level heading): how much of a hint it must spell.
_SHARE_OF_HINT = (1.0, 0.5, 0.3)
_SITE_TAIL = re.compile(r"(?<=\S)\s?[|｜].*")


def find_title(
    layout: Layout, hints: Hints, headings: Mapping[int, Heading], front: Front
) -> Title | None:
    if hints.titles and hints.trusted:
        shown = _agreeing(layout.lines[:3], hints.titles[:1])
        return Title(hints.titles[0], shown.lines if shown else range(0))
    if front.title and not front.title.line:  # a printed page, whose look says most
        return _located(layout, front.title)
    named = [hint for hint in hints.titles if not _is_junk(hint.value, hints)]
    enough = _ENOUGH_AGAINST_A_HINT if named and not layout.wrapped else _ENOUGH
    return (
        _agreeing(layout.lines, [hint for hint in named if not _is_organisation(hint.value)])
        or _declared(layout, hints)
        or (front.title and _located(layout, front.title))
        or Top(layout, hints, headings).title(enough)
        # A site's front page has no other title than the site's name.
        or _hinted(named or [hint for hint in hints.titles if hint.value == hints.site_name])
    )


def _located(layout: Layout, title: Inferred) -> Title:
    """With the lines that spell it."""
    whole = letters(title.value)
    keys = [letters(without_note_marks(line.text[:500])) for line in layout.lines[: 2 * TOP]]
    starts = (i for i, key in enumerate(keys) if key and whole.startswith(key[: len(whole)]))
    if (start := next(starts, None)) is None:
        return Title(title, range(0))
    end, spelled = start + 1, keys[start]
    while end < len(keys) and keys[end] and whole.startswith(spelled + keys[end]):
        end, spelled = end + 1, spelled + keys[end]
    return Title(title, range(start, end))


def _is_junk(title: str, hints: Hints) -> bool:
    return not clean_file_title(title, [hints.site_name] if hints.site_name else ())


def _is_organisation(title: str) -> bool:
    """Pages are often called by their owner's name, which also stands in their letterhead."""
    cued = Cued(title)
    short = len(title.split()) < 4
    return short and bool(cued.ending(Cue.ORGANISATION)) and not cued.has(Cue.TITLE_WORD)


def _hinted(named: Sequence[Inferred]) -> Title | None:
    if not named:
        return None
    return Title(Inferred(_SITE_TAIL.sub("", named[0].value), named[0].evidence), range(0))


def _agreeing(lines: Sequence[Line], named: Sequence[Inferred]) -> Title | None:
    """A heading with the words that the file calls itself by, or with most of them."""
    keys = [(letters(hint.value), hint) for hint in named]
    found: list[tuple[float, int, Inferred]] = []
    for index, line in enumerate(lines if keys else ()):
        rank = 2 if line.level in (0, 1) else 1 if line.level or line.spans else 0
        if len(line.text) > 300 or line.item or line.zone == "code":
            continue
        if rank or (index < TOP and line.zone != "furniture"):
            key = letters(without_note_marks(line.text))
            found += (
                (rank + share * 1.5 - (line.zone == "furniture"), -index, hint)
                for whole, hint in keys
                if key and key in whole and (share := len(key) / len(whole)) >= _SHARE_OF_HINT[rank]
            )
    if not found:
        return None
    score, index, hint = max(found, key=lambda each: each[:2])
    line = lines[-index]
    first_level = [each for each in lines if each.level == 1 and each.zone == "body"]
    if score < 2.5 and len(first_level) == 1 and first_level[0] is not line:
        return None
    evidence = (*declaration(line), f"agrees with {hint.evidence[0]}")
    return Title(Inferred(clean(line.text), evidence, line.number), range(-index, 1 - index))


def _declared(layout: Layout, hints: Hints) -> Title | None:
    """Lines in the title's style, or a heading near the top that outranks all the others."""
    lines = layout.lines
    own = [index for index, line in enumerate(lines) if line.zone != "furniture"]
    levels = [
        (level, index)
        for index in own
        if (level := lines[index].level) is not None
        if level > 1 or not _is_junk(lines[index].text, hints)
    ]
    if not levels:
        return None
    level, start = min(levels)
    has_peers = sum(other == level for other, _ in levels) > 1
    if level and (has_peers or not _heads_all(layout, start, own[: own.index(start)])):
        return None
    end = start + 1
    while end < len(lines) and lines[end].level == level == 0:
        end += 1
    text = clean(unwrap(line.text for line in lines[start:end]))
    evidence = (*declaration(lines[start]), "outranks the others")
    return Title(Inferred(text, evidence, lines[start].number), range(start, end))


def _heads_all(layout: Layout, index: int, above: list[int]) -> bool:
    """Whether little stands above a heading, nothing larger, and it is not a section's."""
    line = layout.lines[index]
    most_lines, most_prose = (TOP * 2, 2) if line.level == 1 else (2, 0)
    if len(above) > most_lines or sum(map(layout.is_prose, above)) > most_prose:
        return False
    outdone = line.block is None and any(
        layout.lines[i].style.size > line.style.size for i in above
    )
    return not outdone and not Cued(line.text[:60]).equals(Cue.HEADING_WORD, Cue.CONTENTS)
