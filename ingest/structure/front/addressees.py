"""Whom a letter, a memo or a notice is for."""

import re
from collections.abc import Iterator, Sequence

from ingest.structure.document import Inferred
from ingest.structure.front.ends import Ends
from ingest.structure.front.segments import Segment, segments_of
from ingest.structure.typography import ends_sentence
from ingest.values.cues import Cue, Cued
from ingest.values.names import Name, clean_names, names_in, principals
from ingest.values.text import is_japanese, tidy, width

_LIST_BREAK = re.compile(r"[、，;]")
_TOWARDS = re.compile(r"\s*へ$")
_PLAIN_WORDS = ("仕様", "模様", "同様", "多様", "様々", "態様", "文様", "御殿", "神殿", "宮殿")


def find_addressees(ends: Ends) -> tuple[Inferred, ...]:
    for find in (_labelled, _honoured, _greeted):
        if found := tuple(find(ends.head)):
            return found
    # A formal Japanese letter names its addressee last.
    last = tuple(_honoured(segments_of(ends.layout, range(len(ends.layout.lines))[-3:])))
    return last if last and ends.is_letter else ()


def is_addressing(segment: Segment) -> bool:
    return bool(
        segment.label.equals(Cue.ADDRESSEE_LABEL) or _honorific(segment) or _salutation(segment)
    )


def _labelled(segments: Sequence[Segment]) -> Iterator[Inferred]:
    for segment in segments:
        if segment.label.equals(Cue.ADDRESSEE_LABEL) and segment.value:
            yield from (
                segment.inferred(name, segment.label_evidence()) for name in _all_in(segment.value)
            )


def _honoured(segments: Sequence[Segment]) -> Iterator[Inferred]:
    for place, segment in enumerate(segments):
        if not (honorific := _honorific(segment)):
            continue
        evidence = f"honorific {honorific}"
        alone = segment.cues.equals(Cue.HONORIFIC) and honorific != "各位"
        block = [each for each in _block(segments, place) if not _honorific(each)]
        if not alone:
            names = _all_in(_TOWARDS.sub("", segment.text))
            if len(names) == len(block) == 1 and _is_part_of(names[0], block[0]):
                names = [f"{tidy(block[0].text)} {names[0]}"]
            yield from (segment.inferred(name, evidence) for name in names)
        # In a notice, one honorific serves a whole block of offices.
        if honorific in ("殿", "御中") and (alone or len(block) > 1):
            yield from _offices(block, evidence, posts_only=not alone and honorific == "殿")


def _is_part_of(name: str, above: Segment) -> bool:
    """Whether it is an office, below the name of its organisation."""
    is_office = Cued(name).ending(Cue.OFFICE, Cue.POST) and names_in(name)[0].kind == "organisation"
    return bool(is_office) and above.cues.has(Cue.ORGANISATION) and not above.cues.ending(Cue.POST)


def _block(segments: Sequence[Segment], place: int) -> list[Segment]:
    def joined(upper: Segment, lower: Segment) -> bool:
        near = lower.index == upper.index or (lower.index == upper.index + 1 and not lower.line.gap)
        return near and "right" not in (upper.line.style.align, lower.line.style.align)

    start = end = place
    if segments[place].cues.equals(Cue.HONORIFIC):  # on a line of its own, wherever it is set
        start, end = max(place - 1, 0), min(place + 1, len(segments) - 1)
    while start and joined(segments[start - 1], segments[start]):
        start -= 1
    while end + 1 < len(segments) and joined(segments[end], segments[end + 1]):
        end += 1
    return [each for each in segments[start : end + 1] if each.line.style.align != "right"]


def _offices(block: list[Segment], evidence: str, *, posts_only: bool) -> Iterator[Inferred]:
    """An office whose name takes two lines has the second indented."""
    above = ""
    for segment, below in zip(block, [*block[1:], None], strict=False):
        text = "".join(segment.text.split())
        is_post = bool(segment.cues.ending(Cue.POST))
        if not is_post and below and below.line.indent > segment.line.indent:
            above = text
            continue
        if is_post or not (
            posts_only or any(map(str.isdigit, text)) or segment.cues.equals(Cue.STATIONERY)
        ):
            yield segment.inferred(above + text, evidence)
        above = ""


def _greeted(segments: Sequence[Segment]) -> Iterator[Inferred]:
    for place, segment in enumerate(segments):
        if not (salutation := _salutation(segment)):
            continue
        evidence = f"after “{salutation}”"
        greeted = tidy(segment.text)[len(salutation) :].strip(" ,:;!")
        if inside := _inside_address(segments[:place], greeted):
            yield inside[0].inferred(inside[1].text, "above the salutation")
        elif greeted and not Cued(greeted).equals(Cue.ANYBODY):
            names = names_in(greeted)
            people = [name.text for name in names if name.kind == "known"]
            yield from (segment.inferred(name, evidence) for name in people or [greeted])
        return


def _inside_address(above: Sequence[Segment], greeted: str) -> tuple[Segment, Name] | None:
    """The first line of the block above "Dear Sir" or "Dear Ms. Lee" has the full name."""
    starts = [each for each in above if each.line.gap or each is above[0]]
    for segment in reversed(starts[-2:]):
        if segment.is_labelled or segment.at_right or not (names := names_in(segment.text)):
            continue
        if greeted and greeted.split()[-1] in names[0].text.split():
            return segment, names[0]
        is_block = segment is not above[-1] and not any(map(str.isdigit, segment.text))
        if Cued(greeted).equals(Cue.ANYBODY) and is_block and segment.line.style.align == "left":
            return segment, names[0]
    return None


def _all_in(text: str) -> list[str]:
    if not is_japanese(text):
        one = clean_names(text)  # "Lee, Ann" is no list
        return list(one) if len(one) == 1 else principals(names_in(text)) or [tidy(text)]
    return [name for part in _LIST_BREAK.split(text) if (name := _without_honorific(tidy(part)))]


def _without_honorific(text: str) -> str:
    """Unless it is all that names them: 会員各位."""
    honorific = Cued(text).ending(Cue.HONORIFIC)
    if honorific.startswith(("各位", "皆", "みな")):
        return text
    if honorific:
        text = re.sub(" ?".join(map(re.escape, honorific)) + r"\W*$", "", text).strip()
    return next((name.text for name in names_in(text) if name.kind == "known"), text)


def _honorific(segment: Segment) -> str:
    text = _TOWARDS.sub("", segment.text)
    if segment.is_labelled or width(tidy(text)) > 70 or text.endswith(_PLAIN_WORDS) or "。" in text:
        return ""
    return (
        "" if segment.line.level is not None or text.isascii() else Cued(text).ending(Cue.HONORIFIC)
    )


def _salutation(segment: Segment) -> str:
    text = segment.text
    salutation = (
        segment.cues.opening(Cue.SALUTATION) if len(text) < 80 and text[0].isalpha() else ""
    )
    if salutation.startswith("to "):
        return salutation if text.endswith((":", ",")) and text.split()[2][0].isupper() else ""
    closed = text.endswith((",", ":", "!")) or (len(text.split()) < 5 and not ends_sentence(text))
    return salutation if closed and (salutation != "hello" or text[-1] == ",") else ""
