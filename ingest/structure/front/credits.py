"""Creators whom a document credits in so many words, or in its markup."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from ingest.structure.document import Inferred
from ingest.structure.front.ends import Ends
from ingest.structure.front.segments import Segment
from ingest.structure.line import Hints
from ingest.values.cues import Cue, Cued
from ingest.values.names import Name, classify, clean_names, names_in, principals
from ingest.values.text import EMAIL, URL, letters, width

_BY = re.compile(
    r"(?:^\W*|(?<=[\d|,·•]) ?|\b(?:written|posted|prepared|submitted|created|compiled|reported"
    r"|authored|story|text|words|published|maintained) )"
    r"by(?:\b|(?-i:(?=[A-Z][a-z]+ [A-Z]))):? ?(?P<names>.+)",
    re.IGNORECASE,
)
_OF_ITSELF = re.compile(r"\W*(?:this|\w+ by|by|original)\b", re.IGNORECASE)
_JAPANESE_BY = re.compile(r"(?P<names>.{2,30}?)\s*(?:\s[著作編記]|[(（][著文][)）]|[/／]著)$")
_COPYRIGHT = re.compile(
    r"\W*(?:all rights reserved\W*)?(?:copyright|©|\(c\))(?:\W|copyright|\bc\b|\bby\b|\d)*+"
    r"(?P<names>.+?)\.? *(?:all rights? reserved.*|\d{4}.*)?",
    re.IGNORECASE,
)
_LINES_OF_AN_AFFILIATION = 8


def hinted(hints: Hints, *, people_only: bool) -> Iterator[Inferred]:
    """From the first property that names somebody. A site is not its articles' author."""
    site = letters(hints.site_name or "")
    for evidence, values in groupby(hints.creators, lambda hint: hint.evidence):
        names = [
            name
            for hint in values
            for name in clean_names(hint.value)
            if letters(name) not in site or classify(name).kind == "known"
        ]
        if names and (not people_only or any(classify(name).is_person for name in names)):
            yield from (Inferred(name, evidence) for name in names)
            return


def labelled(segments: Sequence[Segment]) -> Iterator[Inferred]:
    """Author: X, 文／X. An editor counts only where no author stands before."""
    fields = [
        segment for segment in segments if segment.label.equals(Cue.CREATOR_LABEL) and segment.value
    ]
    for segment in fields:
        if segment.label.folded == fields[0].label.folded or not segment.label.has(Cue.POST):
            for name in clean_names(segment.value) or EMAIL.findall(segment.value)[:1]:
                yield segment.inferred(name, segment.label_evidence())


def byline(segments: Sequence[Segment]) -> Iterator[Inferred]:
    """By X, X 著. A page's layout may put the "by" in a line of its own."""
    for segment, below in zip(segments, [*segments[1:], None], strict=False):
        text = segment.text
        if (
            below
            and len(text) > 1
            and text.lower() != "from"
            and segment.cues.equals(Cue.CREATOR_LABEL)
        ):
            text = f"by {below.text}"
        match = _BY.search(text) or _JAPANESE_BY.match(text)
        if not match or (segment.is_prose and not _OF_ITSELF.match(text)):
            continue
        is_another = Cued(text[: match.start("names")]).has(Cue.CONTRIBUTOR, Cue.OTHER_DATE)
        names = [] if is_another else names_in(match["names"])
        if names and (
            names[0].kind == "known" or (not segment.is_prose and _is_byline(text, names[0]))
        ):
            yield from (segment.inferred(name, "byline") for name in principals(names))
            return


def marked_up(ends: Ends) -> Iterator[Inferred]:
    """What the markup calls an author nearest to the title, and the people who follow closely."""
    last = None
    for index, line, span in ends.spans("creator"):
        if last is not None and not 0 <= index - last <= _LINES_OF_AN_AFFILIATION:
            return
        names = [name for name in _in_span(span.text) if last is None or name.kind == "known"]
        for name in principals(names):
            last = index
            yield Inferred(name, ("marked up as the author",), line.number)


def under_heading(ends: Ends) -> Iterator[Inferred]:
    """A section called Author, as manual pages have."""
    for segment in ends.section(Cue.CREATOR_LABEL):
        names = names_in(_after_by(segment.text))
        if names and names[0].is_person and not segment.cues.has(Cue.CONTRIBUTOR):
            people = (name for name in names if name.kind == "known" or name is names[0])
            yield from (
                segment.inferred(name.text, "under the heading for authors") for name in people
            )


def copyright_holder(segments: Sequence[Segment]) -> Iterator[Inferred]:
    """The only notice, if it names people."""
    notices = {
        match["names"]: segment
        for segment in segments
        if (match := _COPYRIGHT.fullmatch(segment.text))
    }
    for holder, segment in notices.items() if len(notices) == 1 else ():
        names = names_in(URL.sub("", holder))
        if names and names[0].kind == "known":
            yield from (segment.inferred(name, "holds the copyright") for name in principals(names))


def _after_by(text: str) -> str:
    match = _BY.search(text)
    return match["names"] if match else text


def _is_byline(text: str, first: Name) -> bool:
    """ "by skipper" is one, and "by hand, as a rule." is not."""
    name_like = first.kind != "other" or " " not in first.text or first.text.istitle()
    return name_like and len(text) < 100 and not text.endswith(".")


def _in_span(text: str) -> list[Name]:
    """Such a span also holds labels, buttons and biographies."""
    cued = Cued(text[:150])
    if len(text) > 150 or cued.has(Cue.CONTRIBUTOR) or cued.equals(Cue.CREATOR_LABEL):
        return []
    if len(label := cued.opening(Cue.CREATOR_LABEL)) > 1:
        text = text[text.lower().find(label) + len(label) :]
    return [name for name in names_in(text) if name.kind != "other" or _is_handle(name.text)]


def _is_handle(text: str) -> bool:
    short = width(text) < 24 and len(text.split()) < 3
    return short and not Cued(text).has(Cue.COMMON_WORD, Cue.POST, Cue.FURNITURE_HEADING)
