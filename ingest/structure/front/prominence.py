"""The line near the top that looks most like a title. Each sign has a weight."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from ingest.structure.document import Inferred
from ingest.structure.front.addressees import is_addressing
from ingest.structure.front.segments import LABELS, Segment, segments_of
from ingest.structure.headings.depths import Heading
from ingest.structure.layout import Layout
from ingest.structure.line import Hints, Line
from ingest.structure.typography import breaks_off, ends_sentence, looks_like_code, unwrap
from ingest.values.cues import Cue, Cued
from ingest.values.dates import find_dates
from ingest.values.names import is_placeholder, names_in
from ingest.values.runs import without_note_marks
from ingest.values.text import EMAIL, URL, fold, tidy, width

TOP = 40
_MOST_LINES = 3
_MOST_FOR_WORDS = 3
_DECISIVE = 20
_SYMBOLS = "=#*■□◆◇●★☆"
_RULES = f"{_SYMBOLS}~_―—─━-"
_ORNAMENTS = re.compile(rf"^[{_RULES}]+\s+|^[{_SYMBOLS}]+|[{_RULES}]{{2,}}$|\s[{_SYMBOLS}]$|¶$")
_BRACKETED = re.compile(r"[\[【<＜≪《]([^\[\]【】<>＜＞≪≫《》]+)[\]】>＞≫》]")
# Notes to version control, an editor or a formatter.
_UNREAD = re.compile(r"^\W*\$\w+[:$]|@\(#\)|^\W*-\*-|\bvim?:|^\.\. |SPDX-|^=begin")
_NEVER_A_TITLE = re.compile(
    r"""
      ^\S+[-_/]\S+\.\w{2,4}$            # a file's name
    | ^\S*第\s*\w+\s*号$                # a document's number
    | ^\W*(?:copyright\b|©)
    | ^(?:\w+\s)?by\b
    | ^\W*(?:(?:protocol|document)\s)?(?:version|ver|release|rev|revision|v)\W*\d | ^第[\d.]+版
    """,
    re.IGNORECASE | re.VERBOSE,
)

Signs = Iterator[tuple[str, int]]


class Title(NamedTuple):
    inferred: Inferred
    lines: range
    """Empty if it stands in no line."""


def clean(text: str) -> str:
    text = without_note_marks(text[:1000])
    text = tidy(_ORNAMENTS.sub("", text.partition(" -*-")[0]).strip()) or tidy(text)
    bracketed = _BRACKETED.fullmatch(text)
    return bracketed[1].strip() if bracketed else text


def declaration(line: Line) -> tuple[str, ...]:
    if line.level is None:
        return ()
    return (f"level {line.level} heading",) if line.level else ("styled as the title",)


class Top:
    def __init__(self, layout: Layout, hints: Hints, headings: Mapping[int, Heading]) -> None:
        self._layout, self._hints, self._headings = layout, hints, headings
        own = (index for index, line in enumerate(layout.lines) if line.zone != "furniture")
        self._segments = segments_of(layout, islice(own, TOP))
        read = (
            place
            for place, segment in enumerate(self._segments)
            if not _UNREAD.search(segment.text)
        )
        self._first = next(read, 0)
        self._largest = max((segment.line.style.size for segment in self._segments), default=0)

    def title(self, enough: int) -> Title | None:
        if labelled := self._labelled():
            return labelled
        best, most = None, enough - 1
        for place, segment in enumerate(self._segments):
            signs = dict((*self._place(place), *self._look(segment)))
            # The words cost more to judge than the look, so only a line that can still win is read.
            if segment.at_right or sum(signs.values()) + _MOST_FOR_WORDS <= most:
                continue
            if (
                not signs.keys() - {"near the top"} and segment.is_prose
            ) or not self._could_be_title(segment):
                continue
            lines = self._extent(segment)
            text = self._text(segment, lines)
            signs.update(self._words(segment, lines, text))
            doubts = dict((*self._as_text(segment, lines, text), *self._as_other(segment, text)))
            if text and (score := sum(signs.values()) - sum(doubts.values())) > most:
                best, most = Title(segment.inferred(text, *signs), lines), score
        return best

    def _labelled(self) -> Title | None:
        for segment in self._segments:
            if (
                segment.label.equals(Cue.TITLE_LABEL)
                and segment.value
                and not self._is_below_text(segment)
            ):
                parts = [
                    each for each in self._segments if each.label is segment.label and each.value
                ]
                text = clean(unwrap(each.value for each in parts))
                lines = range(segment.index, parts[-1].index + 1)
                return Title(segment.inferred(text, segment.label_evidence()), lines)
        return None

    def _could_be_title(self, segment: Segment) -> bool:
        text = tidy(segment.text)
        if sum(map(str.isalpha, text)) < 2 or segment.line.item or _NEVER_A_TITLE.search(text):
            return False
        if Cued(text).equals(Cue.STATIONERY, Cue.CONTENTS, Cue.CLOSING) or is_addressing(segment):
            return False
        if (
            _UNREAD.search(text)
            or segment.label.has(*LABELS)
            or is_placeholder(text)
            or text == self._hints.site_name
        ):
            return False
        folded = fold(text)
        dated = sum(date.end - date.start for date in find_dates(folded))
        dated += len((dated and segment.cues.opening(Cue.DATE_LABEL, Cue.REVISION_LABEL)) or "")
        return dated < len(folded) * 0.6 and not (EMAIL.search(text) or URL.search(text))

    def _extent(self, segment: Segment) -> range:
        end = segment.index + 1
        for below in self._segments:
            if below.index == end < segment.index + _MOST_LINES and self._goes_on(
                segment.line, below
            ):
                end += 1
        return range(segment.index, end)

    def _goes_on(self, first: Line, below: Segment) -> bool:
        """A title goes on in a line that looks the same and holds nothing else."""
        line, above = below.line, self._layout.lines[below.index - 1]
        alike = line.style._replace(align="left") == first.style._replace(align="left")
        if line.gap or not alike or below.is_labelled or below.text != line.text:
            return False
        if not self._could_be_title(below) or _is_name(below.text):
            return False
        if breaks_off(above.text) or self._layout.runs_on(below.index - 1):
            return line.indent >= first.indent or line.style.align == "centre"
        centred = line.style.align == "centre" and (first.indent or first.style.align == "centre")
        set_off = first.indent > 3 or self._layout.emphasis(first)
        aligned = centred or (line.indent == first.indent and set_off)
        is_other = width(line.text) > width(first.text) * 2 or any(
            name.is_person for name in names_in(line.text)[:1]
        )
        return bool(aligned) and (below.cues.has(Cue.TITLE_WORD) or not is_other)

    def _text(self, segment: Segment, lines: range) -> str:
        for anchor in segment.line.anchors[-1:]:  # such as [edit]
            before = segment.text[: anchor.start].strip()
            if any(hint.value == before for hint in self._hints.titles):
                return before
        return clean(
            unwrap((segment.text, *(self._layout.lines[index].text for index in lines[1:])))
        )

    def _place(self, place: int) -> Signs:
        segment = self._segments[place]
        if place == self._first and segment.index < TOP:
            yield "first line", 3
        elif segment.line.gap and _is_header(self._segments[self._first : place]):
            yield "below the header", 3
        elif place < 15:
            yield "near the top", 1

    def _words(self, segment: Segment, lines: range, text: str) -> Signs:
        below = self._layout.lines[lines.stop : lines.stop + 1]
        if (segment.line.gap or segment is self._segments[self._first]) and all(
            line.gap for line in below
        ):
            yield "set off", 1
        if Cued(text).has(Cue.TITLE_WORD):
            yield "a title's word", 2

    def _look(self, segment: Segment) -> Signs:
        layout, line = self._layout, segment.line
        for declared in declaration(line):
            yield declared, 3 if line.level == 1 else 1
        if layout.is_larger(line):
            yield ("largest", 5) if line.style.size == self._largest else ("larger", 1)
        pushed_in = layout.wrapped and line.gap and 7 < line.indent < 36 and not segment.is_prose
        if layout.is_centred(line) or pushed_in:
            yield "centred", 3
        for sign in layout.emphasis(line):
            if sign not in ("larger", "coloured"):
                yield sign, 3 if line.style.rules else 2
        if not segment.text[0].isalnum() and clean(segment.text) != tidy(segment.text):
            yield "ornamented", 1
        if line.style.rules and self._has_peers(segment) and self._is_odd_one(segment):
            yield "unlike the other headings", 2

    def _as_text(self, segment: Segment, lines: range, text: str) -> Signs:
        """Signs that it is running text."""
        layout, line = self._layout, segment.line
        if ends_sentence(text) or breaks_off(text) or text.endswith((":", "：")) or "。" in text:
            yield "a sentence", 2 if layout.emphasis(line) or width(text) < 30 else 6
        runs_on = layout.runs_on(lines.stop - 1) and not layout.is_larger(line)
        if runs_on and layout.lines[lines.stop].style.align == "left":
            yield "begins a paragraph", 4
        if segment.index and layout.runs_on(segment.index - 1):
            yield "inside a paragraph", 2
        if width(text) > 200 or looks_like_code(text):
            yield "long, or code", 3
        if self._is_below_text(segment):
            yield "below the text", 4 if not line.style.rules else 1 + self._has_peers(segment)
        if line.text.startswith(("* ", "- ", "+ ", "・")) and not line.text.endswith(line.text[0]):
            yield "an item", 4

    def _as_other(self, segment: Segment, text: str) -> Signs:
        """Signs that it is a field, a section's heading or a name."""
        cued = Cued(text)
        near = [
            each
            for each in self._segments
            if each is not segment and abs(each.index - segment.index) < 2
        ]
        is_field = segment.is_labelled and any(each.is_labelled for each in near)
        in_columns = sum(each.text != each.line.text for each in near) > (segment.index == 0)
        if not segment.line.style.rules and (
            is_field or (in_columns and segment.text != segment.line.text)
        ):
            yield "one of several fields", 3
        if cued.equals(Cue.HEADING_WORD):
            yield "a section's word", 6
        if any(self._is_section(each) for each in self._segments if each.index < segment.index):
            yield "below a section", 4
        if self._has_peers(segment):
            yield from self._as_heading(segment)
        if any(anchor.text == segment.text for anchor in segment.line.anchors):
            yield "a link", 4
        if _is_name(text) or self._is_inside_address(segment):
            yield "a name", 4
        elif cued.ending(Cue.ORGANISATION) and not cued.has(Cue.TITLE_WORD):
            yield "a letterhead", 2

    def _as_heading(self, segment: Segment) -> Signs:
        """A title may look like the headings below it, if it comes first or its case differs."""
        marker = self._headings[segment.index].candidate.marker
        if (marker and marker.numbers) or self._is_echoed(segment):
            yield "one of a series", _DECISIVE
        elif segment is not self._segments[self._first] and not self._is_odd_one(segment):
            yield "one of several headings", 7 if self._layout.emphasis(segment.line) else 2

    def _has_peers(self, segment: Segment) -> bool:
        return segment.index in self._headings and self._headings[segment.index].peers > 1

    def _is_section(self, segment: Segment) -> bool:
        is_heading = segment.index in self._headings
        return self._has_peers(segment) or (is_heading and segment.cues.equals(Cue.HEADING_WORD))

    def _is_odd_one(self, segment: Segment) -> bool:
        own = self._headings[segment.index]
        peers = (each.candidate for each in self._headings.values() if each.level == own.level)
        return all(
            each.text.isupper() != segment.text.isupper()
            for each in peers
            if each is not own.candidate
        )

    def _is_echoed(self, segment: Segment) -> bool:
        """Whether the headings of its level begin with its word, as a change log's do."""
        own = self._headings[segment.index]
        peers = (each for each in self._headings.values() if each.level == own.level)
        alike = sum(each.candidate.words[:6] == own.candidate.words[:6] for each in peers)
        return alike > max(2, own.peers * 0.6)

    def _is_below_text(self, segment: Segment) -> bool:
        return sum(each.is_prose for each in self._segments if each.index < segment.index) > 1

    def _is_inside_address(self, segment: Segment) -> bool:
        below = [each for each in self._segments if 0 < each.index - segment.index <= 5]
        in_block = below and not below[0].line.gap and not segment.line.style.rules
        return bool(in_block) and any(each.text.isascii() and is_addressing(each) for each in below)


def _is_header(segments: list[Segment]) -> bool:
    """Whether they are one block of fields or columns."""
    if any(each.line.gap for each in segments if each.index > segments[0].index):
        return False
    fields = sum(
        each.is_labelled or each.text != each.line.text or each.at_right for each in segments
    )
    return fields > 2 and fields * 3 > len(segments) * 2


def _is_name(text: str) -> bool:
    names = names_in(text)
    return bool(names) and all(name.kind == "known" for name in names)
