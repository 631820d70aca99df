"""Creators whom only their place shows: a name by the title, or at the end."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from ingest.structure.document import Inferred
from ingest.structure.front.segments import Segment
from ingest.values.cues import Cue, Cued
from ingest.values.dates import find_dates
from ingest.values.names import Name, names_in, principals
from ingest.values.names.bylines import read_byline
from ingest.values.text import EMAIL, fold, is_japanese, width

_EPIGRAPH_DASHES = ("--", "—", "―")
_AND = re.compile(" (?:and|&) ")


def below_closing(segments: Sequence[Segment]) -> Iterator[Inferred]:
    """Below "Sincerely,", where a firm's name may come first."""
    closings = (
        i for i, segment in enumerate(segments) if segment.text.isascii() and segment.is_closing
    )
    below = segments[next(closings, len(segments)) + 1 :][:3]
    people = [
        segment for segment in below if any(name.is_person for name in names_in(segment.text))
    ]
    for segment in (people or below)[:1]:
        if not (segment.is_prose or segment.is_labelled) and width(segment.text) < 70:
            names = (
                n
                for n in principals(names_in(segment.text))
                if not n.islower() and len(n.split()) < 6
            )
            yield from (segment.inferred(name, "below the closing") for name in names)


def people_at_top(segments: Sequence[Segment], title: range) -> Iterator[Inferred]:
    for segment in segments:
        if segment.text.startswith(_EPIGRAPH_DASHES) or _is_overseer(segment, segments):
            continue
        names = _only_names(segment, segments)
        affiliated = len(names) == 2 and names[1].kind in ("organisation", "post")
        listed = _listed_with_known(names, segment.text)
        for name in (each for each in names if each.is_person):
            is_placed = (
                name in listed
                or _is_authors_place(segment, segments, title)
                or _is_in_column_of_names(segment, segments)
            )
            if name.kind == "known" or affiliated or (is_placed and not _is_phrase(name)):
                yield segment.inferred(name.text, *_top(segment), "a person's name")


def bodies_at_top(
    segments: Sequence[Segment], title: range, *, is_letter: bool
) -> Iterator[Inferred]:
    """The sender of a Japanese letter, or a name centred under the title."""
    bodies = {
        segment.index: (segment, body)
        for segment in segments
        if (is_japanese(segment.text) and (segment.at_right or is_letter))
        or _is_on_cover(segment, segments, title)
        if (body := _body(segment, segments))
    }
    for index, (segment, body) in bodies.items():
        # Of an organisation and its office in lines that touch, the office signs.
        if index + 1 not in bodies or segment.cues.ending(Cue.POST):
            yield segment.inferred(body, *_top(segment), "an organisation's name")


def people_at_end(segments: Sequence[Segment]) -> Iterator[Inferred]:
    people = []
    for segment in segments:
        names = _only_names(segment, segments)
        if not names or sum(name.is_person for name in names) > 2:
            continue  # the authors of a work that is cited
        signs = segment.at_right or _has_address(segment, segments)
        if names[0].kind == "known" or (names[0].is_person and signs):
            people.append(segment.inferred(names[0].text, "at the end", "a person's name"))
    yield from people if len(people) < 3 else ()  # more are a list of thanks


def body_at_end(segments: Sequence[Segment]) -> Iterator[Inferred]:
    bodies = [
        (segment, body)
        for segment in segments
        if segment.at_right and (body := _body(segment, segments))
    ]
    yield from (
        segment.inferred(body, "at the end", "on the right") for segment, body in bodies[-1:]
    )


def _listed_with_known(names: Sequence[Name], text: str) -> list[Name]:
    """The people in a list with a known name. One that follows a lone name may be an employer."""
    people = list(takewhile(lambda name: name.is_person, names))
    if not any(name.kind == "known" for name in people):
        return []
    is_list = len(people) > 2 or people[-1].kind == "known" or _AND.search(text)
    return people if is_list else []


def _is_in_column_of_names(segment: Segment, segments: Sequence[Segment]) -> bool:
    """Above a known name. Two of those in a row show that no employers stand between them."""
    known = {
        each.index - segment.index
        for each in segments
        if abs(each.index - segment.index) <= 2 and each.line.style == segment.line.style
        if [name.kind for name in _only_names(each, segments)] == ["known"]
    }
    return {1, 2} <= known or {-2, -1, 1} <= known


def _is_phrase(name: Name) -> bool:
    return bool(read_byline(name.text).wordy) or Cued(name.text).has(Cue.PLACE)


def _is_overseer(segment: Segment, segments: Sequence[Segment]) -> bool:
    """By a label before the name. A post after it, as in "Ann Lee, Chair", is the signer's own."""
    above = next((each for each in segments if each.index == segment.index - 1), segment)
    is_label = above.text.endswith((":", "：")) or not above.cues.equals(Cue.POST)
    return bool(segment.cues.opening(Cue.OVERSEER)) or (
        is_label and above.cues.equals(Cue.OVERSEER)
    )


def _is_on_cover(segment: Segment, segments: Sequence[Segment], title: range) -> bool:
    """Below the title, and centred like all that stands between."""
    below = [each for each in segments if title.stop <= each.index <= segment.index]
    return bool(title and below) and all(each.line.style.align == "centre" for each in below)


def _only_names(segment: Segment, segments: Sequence[Segment]) -> list[Name]:
    """Its names, if it is a line of names, and not of a translator's or a sponsor's."""
    if segment.is_labelled or segment.is_prose or segment.line.item or width(segment.text) > 160:
        return []
    below = next((each for each in segments if each.index == segment.index + 1), segment)
    if segment.cues.has(Cue.CONTRIBUTOR, Cue.OTHER_DATE) or below.cues.opening(Cue.CONTRIBUTOR):
        return []
    names = names_in(segment.text)
    linked = any(not anchor.href.startswith("mailto:") for anchor in segment.line.anchors)
    if not names or names[0].kind == "other" or (linked and names[0].kind != "known"):
        return []
    return names


def _body(segment: Segment, segments: Sequence[Segment]) -> str | None:
    names = _only_names(segment, segments)
    return names[-1].text if names and names[-1].kind == "organisation" else None


def _top(segment: Segment) -> tuple[str, ...]:
    return ("near the top", "on the right") if segment.at_right else ("near the top",)


def _is_authors_place(segment: Segment, segments: Sequence[Segment], title: range) -> bool:
    if _has_address(segment, segments):
        return True
    if is_japanese(
        segment.text
    ):  # any few kanji could be a name; under a title, they are a subtitle
        return segment.at_right
    style = segment.line.style
    dated = any(
        find_dates(fold(each.text)) for each in segments if 0 <= each.index - segment.index <= 1
    )
    set_off = style.align == "centre" or len(style.rules) > 1
    return bool(title) and segment.index == title.stop and (set_off or dated)


def _has_address(segment: Segment, segments: Sequence[Segment]) -> bool:
    """In its own line, or alone in one of the next two."""
    below = (each.text.strip("<>()") for each in segments if 0 < each.index - segment.index <= 2)
    return bool(EMAIL.search(segment.text)) or any(EMAIL.fullmatch(text) for text in below)
