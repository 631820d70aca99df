"""The title: the line near the top with the most evidence, or else what the file calls itself."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ingest.structure.cues import Cue, Cued
from ingest.structure.dates import find_dates, fold
from ingest.structure.document import Inferred
from ingest.structure.front.addressees import is_addressing
from ingest.structure.front.cells import Cell, cells_of
from ingest.structure.front.names import is_placeholder, names_in
from ingest.structure.headings.depths import Heading
from ingest.structure.layout import Layout
from ingest.structure.line import Hints, Line
from ingest.structure.typography import (
    EMAIL,
    URL,
    breaks_off,
    ends_sentence,
    letters,
    looks_like_code,
    tidy,
    unwrap,
    width,
)

_TOP = 40
_ENOUGH = 3
_ORNAMENTS = re.compile(
    r"^[=#*~_+―—─━■□◆◇●★☆-]+\s+|^[=#*■□◆◇●★☆]+|\s*[=#*~_―—─━■□◆◇●★☆¶-]{2,}$|\s[=#*¶]$"
)
_BRACKETED = re.compile(r"[\[【<＜≪《]([^\[\]【】<>＜＞≪≫《》]+)[\]】>＞≫》]")
_FILE_NAME = re.compile(
    r"^Microsoft \w+ - |\.(?:docx?|pdf|rtf|txt|html?|dvi|tex|indd|xlsx?|pptx?)$", re.I
)
_NOT_WORDS = re.compile(
    r"^\W*\$\w+[:$]|-\*-|^\.\. |\bvim?:|^\S+[-_/]\S+\.\w{2,4}$|第\s*\w+\s*号$|^\W*copyright\b", re.I
)
_VERSION = re.compile(r"\W*(?:\w+ )?(?:version|ver|release|rev|revision|v|第)\W*\d", re.IGNORECASE)
_BYLINE = re.compile(r"(?:\w+ )?by\b", re.IGNORECASE)
_SITE_TAIL = re.compile(r"\s*[|｜].*")


class Title(NamedTuple):
    inferred: Inferred | None
    lines: range
    """Empty if it stands in no line."""


def find_title(layout: Layout, hints: Hints, headings: Mapping[int, Heading]) -> Title:
    named = [hint for hint in hints.titles if not _is_junk(hint.value, hints)]
    if named and hints.trusted:
        shown = _agreeing(layout.lines[:3], named[:1])
        return Title(named[0], shown.lines if shown else range(0))
    return (
        _agreeing(layout.lines, named)
        or _declared(layout, hints, headings)
        or _prominent(layout, hints, headings, _ENOUGH + (2 if named and not layout.wrapped else 0))
        or Title(_own_name(named) or next(iter(_site_only(hints)), None), range(0))
    )


def _is_junk(title: str, hints: Hints) -> bool:
    key = letters(title)
    junk = is_placeholder(title) or _FILE_NAME.search(title) or URL.fullmatch(title)
    return bool(junk) or not key or key == letters(hints.site_name or "")


def _site_only(hints: Hints) -> list[Inferred]:
    """A site's front page has no other title than the site's name."""
    return [hint for hint in hints.titles if hint.value == hints.site_name]


def _own_name(named: list[Inferred]) -> Inferred | None:
    return (
        Inferred(_SITE_TAIL.sub("", named[0].value) or named[0].value, named[0].evidence)
        if named
        else None
    )


def _agreeing(lines: Sequence[Line], named: list[Inferred]) -> Title | None:
    """A heading with the words that the file calls itself by, or with most of them."""
    keys = [(letters(hint.value), hint) for hint in named]
    best: tuple[float, Title] | None = None
    for index, line in enumerate(lines if keys else ()):
        rank = 3 if line.level in (0, 1) else 2 if line.level or line.spans else 1
        if (rank == 1 and index > _TOP) or len(line.text) > 300 or line.item:
            continue
        key = letters(line.text)
        for named_key, hint in keys:
            share = len(key) / len(named_key) if key in named_key else 0
            if share >= (0.3 if rank == 3 else 0.5 if rank == 2 else 1) and line.zone != "code":
                score = rank + share * 1.5 - (line.zone == "furniture")
                if best is None or score > best[0]:
                    evidence = (*_declaration(line), f"agrees with {hint.evidence[0]}")
                    inferred = Inferred(_clean(line.text), evidence, line.number)
                    best = score, Title(inferred, range(index, index + 1))
    if best and best[0] < 3.6 and _sole_first_level(lines) not in (None, best[1].lines.start):
        return None
    return best[1] if best else None


def _declaration(line: Line) -> tuple[str, ...]:
    if line.level is None:
        return ()
    return (f"level {line.level} heading",) if line.level else ("styled as the title",)


def _sole_first_level(lines: Sequence[Line]) -> int | None:
    first = [i for i, line in enumerate(lines) if line.level == 1 and line.zone == "body"]
    return first[0] if len(first) == 1 else None


def _declared(layout: Layout, hints: Hints, headings: Mapping[int, Heading]) -> Title | None:
    """A line in the title's style, or a heading near the top that outranks all the others."""
    own = [(i, line) for i, line in enumerate(layout.lines) if line.zone != "furniture"]
    declared = [
        (line.level, place, index)
        for place, (index, line) in enumerate(own)
        if line.level is not None and not _is_junk(line.text, hints)
    ]
    if not declared:
        return None
    level, place, index = min(declared)
    peers = sum(other == level for other, _, _ in declared) - 1
    prose_above = sum(layout.is_prose(i) for i, _ in own[: min(place, 500)])
    line = layout.lines[index]
    if level and Cued(line.text[:60]).equals(Cue.HEADING_WORD, Cue.CONTENTS):
        return None
    if level == 0 or (not peers and prose_above < (3 if level == 1 else 1) and place < _TOP * 2):
        if level > 1 and (hints.titles or place > 2):
            return None
        end = index + 1
        while layout.lines[end : end + 1] and layout.lines[end].level == level == 0:
            end += 1
        text = unwrap(each.text for each in layout.lines[index:end])
        evidence = (*_declaration(line), "the only one")
        return Title(Inferred(_clean(text), evidence, line.number), range(index, end))
    return None


def _prominent(
    layout: Layout, hints: Hints, headings: Mapping[int, Heading], enough: int
) -> Title | None:
    top = [i for i, line in enumerate(layout.lines[: _TOP * 5]) if line.zone != "furniture"][:_TOP]
    cells = cells_of(layout, top)
    for cell in cells:
        if cell.label.equals(Cue.TITLE_LABEL) and cell.value and not _after_prose(cell, cells):
            rest = [each for each in cells if each.label is cell.label and each.value]
            text = _clean(unwrap(each.value for each in rest))
            return Title(
                cell.inferred(text, cell.label_evidence()), range(cell.index, rest[-1].index + 1)
            )
    largest = max((layout.lines[index].style.size for index in top), default=0)
    best: tuple[int, Title] | None = None
    for cell in cells:
        if cell.at_right or not _could_be_title(cell) or _is_junk(cell.text, hints):
            continue
        lines = _extent(layout, cell, cells)
        text = _clean(unwrap((cell.text, *(layout.lines[index].text for index in lines[1:]))))
        evidence = dict(_evidence(layout, cell, lines, text, largest))
        against = dict(_doubts(layout, cell, lines, text, cells, headings))
        score = sum(evidence.values()) - sum(against.values())
        if text and score >= enough and (best is None or score > best[0]):
            best = score, Title(cell.inferred(text, *evidence), lines)
    return best[1] if best else None


def _after_prose(cell: Cell, cells: list[Cell]) -> bool:
    return sum(each.is_prose for each in cells if each.index < cell.index) > 1


def _could_be_title(cell: Cell) -> bool:
    text = cell.text
    whole = Cued(text)
    if sum(map(str.isalpha, text)) < 2 or _NOT_WORDS.search(text) or cell.line.item:
        return False
    if whole.equals(Cue.STATIONERY, Cue.CONTENTS, Cue.CLOSING) or is_addressing(cell):
        return False
    if Cued(tidy(text)).equals(Cue.STATIONERY) or _BYLINE.match(text) or _VERSION.match(text):
        return False
    if cell.label.has(Cue.CREATOR_LABEL, Cue.DATE_LABEL, Cue.REVISION_LABEL, Cue.EVENT_LABEL):
        return False
    folded = fold(text)
    dated = sum(date.end - date.start for date in find_dates(folded))
    return dated < len(folded) * 0.6 and not (EMAIL.search(text) or URL.search(text))


def _extent(layout: Layout, cell: Cell, cells: list[Cell]) -> range:
    """A title goes on in the next lines if they look the same and hold nothing else."""
    first, end = cell.line, cell.index + 1
    for below in cells:
        if below.index != end or end - cell.index == 3 or below.line.gap or below.is_labelled:
            continue
        line = below.line
        aligned = line.indent == first.indent or line.style.align == first.style.align == "centre"
        same_look = line.style._replace(align="left") == first.style._replace(align="left")
        set_off = first.indent > 3 or bool(layout.emphasis(first)) or layout.runs_on(end - 1)
        aligned = aligned or (layout.runs_on(end - 1) and line.indent > first.indent)
        is_name = any(name.kind == "known" for name in names_in(below.text))
        if aligned and same_look and set_off and _could_be_title(below) and not is_name:
            end += below.text == line.text
    return range(cell.index, end)


def _evidence(
    layout: Layout, cell: Cell, lines: range, text: str, largest: float
) -> Iterator[tuple[str, int]]:
    line = cell.line
    following = layout.lines[lines.stop] if lines.stop < len(layout.lines) else None
    if all(each.zone == "furniture" for each in layout.lines[: cell.index]):
        yield "first line", 3
    elif cell.index < 15:
        yield "near the top", 1
    if layout.is_larger(line):
        yield ("largest", 5) if line.style.size == largest else ("larger", 1)
    if layout.is_centred(line) or (layout.wrapped and line.gap and 7 < line.indent < 36):
        yield "centred", 3
    for sign in layout.emphasis(line):
        if sign not in ("larger", "coloured"):
            yield sign, 3 if line.style.rules else 2
    if text != tidy(cell.text) and len(lines) == 1:
        yield "ornamented", 1
    if Cued(text).has(Cue.TITLE_WORD):
        yield "a title's word", 2
    if (line.gap or not cell.index) and (following is None or following.gap):
        yield "set off", 1


def _doubts(
    layout: Layout,
    cell: Cell,
    lines: range,
    text: str,
    cells: list[Cell],
    headings: Mapping[int, Heading],
) -> Iterator[tuple[str, int]]:
    line = cell.line
    if ends_sentence(text) or breaks_off(text) or text.endswith((":", "：")) or "。" in text:
        yield "a sentence", 2 if layout.emphasis(line) or width(text) < 30 else 6
    if layout.runs_on(lines.stop - 1) and layout.is_prose(lines.stop - 1) and not line.indent > 7:
        yield "begins a paragraph", 4
    if cell.index and layout.runs_on(cell.index - 1) and not line.gap:
        yield "inside a paragraph", 2
    if width(text) > 200 or looks_like_code(text):
        yield "long, or code", 3
    if (cell.text != line.text and cell.index != 0) or (
        cell.is_labelled and not line.indent and not line.style.rules and _is_field(cell, cells)
    ):
        yield "one of several fields", 3
    yield from _doubts_of_role(cell, text, cells, headings)


def _doubts_of_role(
    cell: Cell, text: str, cells: list[Cell], headings: Mapping[int, Heading]
) -> Iterator[tuple[str, int]]:
    line, cued = cell.line, Cued(text)
    if _after_prose(cell, cells):
        yield "below the text", 1 if line.style.rules else 3
    if cued.equals(Cue.HEADING_WORD):
        yield "a section's word", 6
    if any(headings[index].peers > 1 for index in headings if index < cell.index):
        yield "below a section", 4
    if heading := headings.get(cell.index):
        marker = heading.candidate.marker
        if marker and marker.numbers and heading.peers > 1:
            yield "numbered", 9
        elif heading.peers > 1 and marker:
            yield "one of several headings", 4
    names = names_in(text)
    if names and all(name.kind == "known" for name in names):
        yield "a name", 4
    elif names and names[-1].kind == "organisation" and not cued.has(Cue.TITLE_WORD):
        yield "a letterhead", 2


def _is_field(cell: Cell, cells: list[Cell]) -> bool:
    return any(each.is_labelled and abs(each.index - cell.index) == 1 for each in cells)


def _clean(text: str) -> str:
    text = tidy(_ORNAMENTS.sub("", text[:1000]).strip()) or tidy(text[:1000])
    bracketed = _BRACKETED.fullmatch(text)
    return bracketed[1].strip() if bracketed else text
