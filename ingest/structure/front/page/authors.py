"""The authors of a front page: the strip that most surely names one, and those that go with it."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ingest.structure.document import Inferred
from ingest.structure.front.page.strips import Strip, Strips, downwards, upwards
from ingest.structure.front.page.titles import Block
from ingest.structure.front.page.weights import Signs, odds, reasons
from ingest.values.cues import Cue
from ingest.values.dates import find_dates
from ingest.values.names import name_key
from ingest.values.names.bylines import Byline, breaks_within_a_name, read_byline
from ingest.values.names.trimming import is_body
from ingest.values.text import fold, is_japanese, tidy

_LEAST_ODDS = -1.0
_LEFT_OPEN = re.compile(r"(?:[,、，&]|\band)$")


class Authors(NamedTuple):
    names: tuple[Inferred, ...] = ()
    other_names: tuple[Inferred, ...] = ()
    """The same people in a second script."""
    strips: Sequence[Strip] = ()
    """With no names, they hold a list that could not be read whole."""


class Candidates:
    """The strips of a page that have the shape of a byline, and the signs that each shows."""

    def __init__(self, page: Strips, titles: Sequence[Block]) -> None:
        self._page, self._titles = page, titles
        in_titles = {strip for title in titles for strip in title.strips}
        below_titles = (strip for title in titles for strip in islice(downwards(title.last), 4))
        near = {
            *page.head,
            *(each for strip in below_titles for each in (strip, *page.beside(strip))),
        }
        self.strips = [
            strip
            for strip in page.all
            if strip in near
            and strip not in in_titles
            and (not strip.is_prose or (strip.byline.is_sure and not strip.is_in_paragraph))
            if strip.byline.names and not self._is_overseer(strip)
        ]

    def signs(self, strip: Strip) -> Signs:
        return {**_shape(strip.byline), **self._place(strip), "on a cover": self._page.is_cover}

    def signs_beside(self, strip: Strip, first: Strip) -> Signs:
        """Given the strip of an author."""
        above = strip.above
        is_twin = is_japanese(strip.text) != is_japanese(first.text)
        is_alike = strip.looks_like(first) and strip.style.italic == first.style.italic
        upper, lower = sorted((strip.bottom, first.bottom))
        between = [each for each in self._page.all if upper < each.bottom < lower]
        return {
            **_shape(strip.byline),
            **self._place(strip),
            "with an affiliation": strip.byline.is_affiliated and not first.byline.is_affiliated,
            "above an affiliation, like an author": all(
                x.below and x.below.is_affiliation for x in (strip, first)
            )
            and is_alike,
            "set like an author": is_alike and not is_twin,
            "set otherwise": not is_alike and not is_twin,
            "in the other script": is_twin,
            "beside an author": is_alike and strip.is_beside(first),
            "goes on with a list": bool(above and above.byline.names and strip.follows(above))
            and is_alike,
            "lacks the others' marks": first.byline.is_marked and not strip.byline.is_marked,
            "in another case": strip.byline.names[0].isupper() != first.byline.names[0].isupper(),
            "beyond the text": not is_twin
            and any(x.is_in_paragraph or x.after_abstract_label is not None for x in between),
        }

    def _place(self, strip: Strip) -> Signs:
        page, above, below = self._page, strip.above, strip.below
        title = max(
            (each for each in self._titles if each.first.bottom < strip.bottom),
            key=lambda each: each.last.bottom,
            default=None,
        )
        start = title.last.bottom if title else 0
        between = [x for x in page.all if start + 1e-3 < x.bottom < strip.bottom - strip.size / 2]
        beside = page.beside(strip)
        labels = [each for each in (above, *beside) if each]
        return {
            "below the title": bool(title) and not between,
            "above the title": not title,
            "far from the title": min(len(between), 12) / 12,
            "below the text": any(
                x.is_in_paragraph or x.begins_section or x.after_abstract_label is not None
                for x in between
            ),
            "labelled": strip.byline.is_labelled
            or any(each.cues.equals(Cue.CREATOR_LABEL) for each in labels),
            "above an affiliation": bool(below and below.is_affiliation),
            "above a date": bool(below and len(below.text) < 30 and find_dates(fold(below.text))),
            "within an affiliation": bool(
                above
                and above.is_affiliation
                and strip.follows(above, leading=1.5)
                and strip.looks_like(above)
                and "@" not in above.text
            ),
            "beside names": any(each.byline.is_sure for each in beside),
            "beside an affiliation": any(x.is_affiliation and "@" not in x.text for x in beside),
            "above other names": bool(
                below and below.byline.is_sure and not below.looks_like(strip)
            ),
            "smaller than the text": strip.size < 0.9 * page.body_size,
        }

    def _is_overseer(self, strip: Strip) -> bool:
        """An editor or a supervisor: by a label in its line, or over the list that it is in."""
        if strip.cues.has(Cue.OVERSEER):
            return True
        left = [each for each in self._page.beside(strip) if each.right <= strip.left]
        if left and _is_label_of_overseers(left[-1]):
            return True
        lower = strip
        for above in upwards(strip):
            distance = (lower.bottom - above.bottom) / strip.size
            if any(above in title.strips for title in self._titles):
                return False
            if above.text[0] != "(" and _is_label_of_overseers(above):
                return (distance < 4 and not above.cues.has(Cue.ORGANISATION)) or distance < 2.5
            if distance > 2.2 or above.cues.opening(Cue.CREATOR_LABEL) or above.is_prose:
                return False
            if above.cues.opening(Cue.OVERSEER):
                return lower.looks_like(above) and not strip.byline.is_labelled
            lower = above
        return False


def find_authors(page: Strips, titles: Sequence[Block]) -> Authors:
    candidates = Candidates(page, titles)
    signs = {strip: candidates.signs(strip) for strip in candidates.strips}
    first = max(signs, key=lambda strip: odds("first author", signs[strip]), default=None)
    if not first or odds("first author", signs[first]) < _LEAST_ODDS:
        return Authors()
    if not _is_borne_out(first, signs[first], page):
        return Authors()
    chosen = {
        strip
        for strip in candidates.strips
        if strip is first or odds("further author", candidates.signs_beside(strip, first)) > 0
    }
    for strip in (*candidates.strips, *reversed(candidates.strips)):
        if any(_is_next_in_list(strip, other) for other in chosen):
            chosen.add(strip)
    strips = [strip for strip in candidates.strips if strip in chosen]
    evidence = reasons("first author", signs[first])
    lists: dict[bool, dict[str, Inferred]] = {}
    for strip, byline in _bylines(strips):
        is_partial = not byline.is_whole or _is_cut_short(strip, strips, page)
        if is_partial and is_japanese(strip.text) == is_japanese(strips[0].text):
            return Authors(strips=strips)
        for name in byline.names:
            found = lists.setdefault(is_japanese(strip.text), {})
            found.setdefault(name_key(name), first.inferred(name, *evidence))
    own, *others = (tuple(found.values()) for found in lists.values())
    if others and len(others[0]) != len(own):
        is_one_list = all(strip.looks_like(first) for strip in strips) and len(titles) < 2
        return Authors(own + others[0] if is_one_list else max(own, others[0], key=len), (), strips)
    return Authors(own, others[0] if others else (), strips)


def find_agencies(page: Strips, titles: Sequence[Block]) -> tuple[Inferred, ...]:
    """The bodies below the title of a cover that names nobody. An office goes with its agency."""
    bodies = [
        strip
        for strip in page.all
        if strip.bottom > max(title.last.bottom for title in titles) and not strip.is_prose
        if _is_agency(strip)
    ]
    own = [
        strip
        for strip in bodies
        if strip.above not in bodies or not strip.cues.ending(Cue.OFFICE) or "法人" in strip.text
    ]
    if len(own) > 1 and not all(is_japanese(strip.text) for strip in own):
        return ()  # a department and its university, or two partners: nothing tells
    return tuple(each.inferred(tidy(each.text), "on the cover", "an organisation") for each in own)


def _is_agency(strip: Strip) -> bool:
    text = tidy(strip.text)
    if strip.is_address or strip.cues.has(Cue.OVERSEER, Cue.OTHER_DATE, Cue.VENUE, Cue.TITLE_WORD):
        return False
    is_name = is_body(text) or (is_japanese(text) and is_body(text.replace(" ", "")))
    return (
        is_name
        and text[0].isalpha()
        and not re.search(r"[\d:：]", text)
        and len(text) < 80
        and not re.search("[。、，《]", text)
    )


def _shape(byline: Byline) -> Signs:
    return {
        "a known name": byline.known,
        "marks of affiliations": byline.is_marked,
        "a list of names": len(byline.names) > 1,
        "common words": byline.wordy,
        "among other words": not byline.is_whole,
        "with an affiliation": byline.is_affiliated and not byline.known,
        "begins with a mark": byline.is_note,
    }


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


def _is_borne_out(strip: Strip, signs: Signs, page: Strips) -> bool:
    """A subtitle stands in the authors' place too, and two capitalised words could be either."""
    if strip.byline.is_sure or signs["labelled"] or signs["above an affiliation"]:
        return True
    if strip.byline.wordy == 1:
        return False
    is_scholarly = any(
        x.after_abstract_label is not None or x.cues.has(Cue.THESIS) for x in page.head
    )
    is_in_company = len(strip.byline.names) > 1 or strip.byline.is_affiliated or page.beside(strip)
    is_dated = signs["above a date"] and not is_japanese(strip.text)
    return bool(
        is_scholarly or is_in_company or is_dated or (strip.below and strip.below.begins_section)
    )


def _is_next_in_list(strip: Strip, author: Strip) -> bool:
    """A name in the authors' row, or in their column if each line is a name and a place of work."""
    if (
        strip.byline.wordy
        or not strip.looks_like(author)
        or strip.style.italic != author.style.italic
    ):
        return False
    if strip.is_beside(author):
        return strip.byline.is_affiliated <= author.byline.is_affiliated
    is_next = strip.above is author or strip.below is author
    is_open = strip.above is author and bool(_LEFT_OPEN.search(author.text))
    return (
        is_next
        and strip.byline.is_affiliated == author.byline.is_affiliated
        and (author.byline.is_affiliated or is_open)
    )


def _is_cut_short(strip: Strip, strips: Sequence[Strip], page: Strips) -> bool:
    """Whether the list goes on in words that were not read as names."""
    rest = [each for each in page.beside(strip) if each.style == strip.style and not page.is_cover]
    if _LEFT_OPEN.search(strip.text) and not rest and strip.below and strip.below.looks_like(strip):
        rest.append(strip.below)
    return any(
        each not in strips
        and each.text[0].isalpha()
        and not each.is_affiliation
        and not (
            each.is_prose
            or each.cues.has(Cue.CREATOR_LABEL, Cue.OVERSEER, Cue.POST, Cue.MEMBERSHIP)
        )
        and not any(map(str.isdigit, each.text))
        and each.bottom >= strips[0].bottom - 1
        and not (each.byline.names and each.byline.wordy)
        for each in rest
    )


def _is_label_of_overseers(strip: Strip) -> bool:
    is_short = (len(strip.cues.folded) < 45 and not strip.cues.opening(Cue.POST)) or strip.text[
        -1
    ] in ":："
    has_label = strip.cues.ending(Cue.OVERSEER) or strip.cues.equals(Cue.OVERSEER)
    is_led = strip.cues.has(Cue.OVERSEER) and strip.text.endswith((":", "：", " of", " by"))
    return bool(
        strip.cues.equals(Cue.OVERSEER)
        or (is_short and has_label and "," not in strip.text)
        or is_led
    )
