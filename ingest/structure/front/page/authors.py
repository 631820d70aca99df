"""The authors of a front page: the strip that most surely names one, and those that go with it."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from ingest.structure.document import Inferred
from ingest.structure.front.page.author_signs import Candidates, is_set_alike
from ingest.structure.front.page.strips import LONGEST_HEAD, Strip, Strips, downwards, upwards
from ingest.structure.front.page.titles import Block
from ingest.structure.front.page.weights import Signs, odds, reasons
from ingest.values.cues import Cue
from ingest.values.names import distinct_names
from ingest.values.names.bylines import Byline, breaks_within_a_name, is_romanised, read_byline
from ingest.values.text import is_japanese

_LEAST_ODDS = -1.0
_LEFT_OPEN = re.compile(r"(?:[,、，&·•;・]|\band)$")


class Authors(NamedTuple):
    names: tuple[Inferred, ...] = ()
    other_names: tuple[Inferred, ...] = ()
    """The same people in a second script."""
    strips: Sequence[Strip] = ()
    """With no names, they hold a list that could not be read whole."""


def find_authors(page: Strips, titles: Sequence[Block]) -> Authors:
    candidates = Candidates(page, titles)
    signs = {strip: candidates.signs(strip) for strip in candidates.strips}
    first = max(signs, key=lambda strip: odds("first author", signs[strip]), default=None)
    if not first or odds("first author", signs[first]) < _LEAST_ODDS:
        return Authors()
    if not _is_borne_out(first, signs[first], page):
        return Authors()
    strips = _with_the_others(first, candidates, page)
    # Two bylines stand under two titles, or are set differently.
    is_one_block = len(titles) < 2 and all(strip.looks_like(first) for strip in strips)
    evidence = reasons("first author", signs[first]) or ("a name on the front page",)
    names, other_names = (
        tuple(first.inferred(name, *evidence) for name in spelled)
        for spelled in _paired(_lists(strips, page), is_one_block=is_one_block)
    )
    return Authors(names, other_names, strips)


def _with_the_others(first: Strip, candidates: Candidates, page: Strips) -> list[Strip]:
    chosen = {first} | {
        strip
        for strip in candidates.strips
        if strip.byline.is_whole or strip.looks_like(first) or len(strip.byline.names) > 1
        if odds("further author", candidates.signs_beside(strip, first)) > 0
        and not (
            strip.is_in_paragraph or _is_employer(strip) or _is_past_overseers(strip, first, page)
        )
    }
    for strip in (*candidates.strips, *reversed(candidates.strips)):
        if strip not in chosen and any(_goes_with(strip, other, page) for other in chosen):
            chosen.add(strip)
    return [strip for strip in candidates.strips if strip in chosen]


def _is_employer(strip: Strip) -> bool:
    """Between one name and its mail address stands the place of work, whatever it looks like."""
    above, below, byline = strip.above, strip.below, strip.byline
    if not (above and below and "@" in below.text) or byline.is_marked or len(byline.names) > 1:
        return False
    is_under_one = len(above.byline.names) == 1 and strip.follows(above, leading=1.7)
    is_one_address = below.text.count("@") == 1 and "," not in below.text
    return is_under_one and is_one_address and byline.known <= above.byline.known


def _is_past_overseers(strip: Strip, first: Strip, page: Strips) -> bool:
    between = (each for each in page.all if first.bottom + 1 < each.bottom < strip.bottom)
    return page.is_cover and any(x.cues.equals(Cue.OVERSEER) for x in between)


def _lists(strips: Sequence[Strip], page: Strips) -> list[tuple[str, ...]]:
    """One for each script, in the order of the page. It is empty if it is not whole."""
    lists: dict[bool, list[str]] = {}
    partial = set()
    for strip, byline in _bylines(strips):
        lists.setdefault(is_japanese(strip.text), []).extend(byline.names)
        if not byline.is_whole or _is_cut_short(strip, strips, page):
            partial.add(is_japanese(strip.text))
    return [() if script in partial else distinct_names(names) for script, names in lists.items()]


def _paired(
    lists: Sequence[tuple[str, ...]], *, is_one_block: bool
) -> tuple[Sequence[str], Sequence[str]]:
    """The authors, and the same people in the other script."""
    if len(lists) == 2 and not is_one_block:
        return (lists[0], lists[1]) if len(lists[0]) == len(lists[1]) else (max(lists, key=len), ())
    names = [name for each in lists for name in each] if all(lists) else []
    japanese = [name for name in names if is_japanese(name)]
    latin = [name for name in names if not is_japanese(name)]
    if names and len(japanese) == len(latin) <= 2 * sum(map(is_romanised, latin)):
        return (japanese, latin) if is_japanese(names[0]) else (latin, japanese)
    if len(japanese) > len(latin) > 1 and all(map(is_romanised, latin)):
        return japanese, ()  # their spellings, of which some could not be read
    return names, ()


def _bylines(strips: Sequence[Strip]) -> Iterator[tuple[Strip, Byline]]:
    """A list may wrap within a name, so its lines are read together where that leaves it whole."""
    taken: set[Strip] = set()
    for strip in strips:
        if strip in taken:
            continue
        text, last = strip.text, strip
        while (below := last.below) and below.follows(last) and below.looks_like(last):
            if not breaks_within_a_name(last.text, below.text) or below.is_address:
                break
            if last.byline.is_affiliated or (below.is_affiliation and len(below.text.split()) > 2):
                break
            text, last = f"{text} {below.text}", below
            taken.add(below)
        yield last, strip.byline if last is strip else read_byline(text)


def _names_in_column(strip: Strip) -> int:
    """How many lines of names stand close together with it, itself included."""

    def is_listed(other: Strip) -> bool:
        is_near = abs(other.bottom - strip.bottom) < 4 * strip.size
        return (
            is_near
            and bool(other.byline.names)
            and not other.byline.wordy
            and is_set_alike(other, strip)
        )

    return 1 + sum(len(list(takewhile(is_listed, way(strip)))) for way in (upwards, downwards))


def _is_borne_out(strip: Strip, signs: Signs, page: Strips) -> bool:
    """A subtitle stands in the authors' place too, and two capitalised words could be either."""
    if strip.byline.is_sure or signs["labelled"] or (strip.below and strip.below.is_affiliation):
        return True
    if strip.byline.wordy == 1:
        return False
    is_scholarly = any(
        x.after_abstract_label is not None or x.cues.has(Cue.THESIS) for x in page.head
    )
    is_in_company = (
        len(strip.byline.names) > 1
        or _names_in_column(strip) > 2
        or strip.byline.is_affiliated
        or page.beside(strip)
        or (
            strip.above
            and strip.above.cues.ending(Cue.ORGANISATION)
            and not signs["next to the title"]
        )
    )
    is_dated = signs["above a date"] and not (page.is_cover and is_japanese(strip.text))
    return bool(
        is_scholarly or is_in_company or is_dated or (strip.below and strip.below.begins_section)
    )


def _goes_with(strip: Strip, author: Strip, page: Strips) -> bool:
    """Whether a name belongs to an author's list by its place alone, however strange it is."""
    if strip.byline.wordy or strip.byline.is_note or not is_set_alike(strip, author):
        return False
    if strip.is_beside(author):
        return strip.byline.is_affiliated <= author.byline.is_affiliated
    if strip.above is author or strip.below is author:
        are_affiliated = strip.byline.is_affiliated and author.byline.is_affiliated
        is_open = strip.above is author and _LEFT_OPEN.search(author.text)
        is_close = strip.follows(author) or author.follows(strip)
        if are_affiliated or is_open or (is_close and _names_in_column(strip) > 2):
            return True
    # The next author stands over a block like this one's, with nothing but such blocks between.
    own, other = author.below, strip.below
    between = [each for each in page.all if author.bottom < each.bottom < strip.bottom]
    if not (own and other and strip.above and between) or strip.byline.is_affiliated:
        return False
    if any(x.is_in_paragraph or x.after_abstract_label is not None for x in between):
        return False
    step = own.bottom - author.bottom
    is_parallel = is_set_alike(own, other) and abs(other.bottom - strip.bottom - step) < 0.2 * step
    is_apart = strip.bottom - strip.above.bottom > 1.3 * step or not is_set_alike(own, author)
    return is_parallel and is_apart and step < 2.5 * author.size and strip.above is not author


def _is_cut_short(strip: Strip, strips: Sequence[Strip], page: Strips) -> bool:
    """Whether the list goes on in words that were not read as names."""
    if strip is page.head[-1] and len(page.head) == LONGEST_HEAD:
        return True
    rest = [each for each in page.beside(strip) if each.style == strip.style and not page.is_cover]
    if _LEFT_OPEN.search(strip.text) and not rest and strip.below and strip.below.looks_like(strip):
        rest.append(strip.below)
    return any(each not in strips and _may_name_somebody(each) for each in rest)


def _may_name_somebody(strip: Strip) -> bool:
    if strip.is_affiliation or strip.is_prose or strip.byline.wordy:
        return False
    is_role = strip.cues.has(Cue.CREATOR_LABEL, Cue.OVERSEER, Cue.POST, Cue.MEMBERSHIP)
    return strip.text[0].isalpha() and not (is_role or any(map(str.isdigit, strip.text)))
