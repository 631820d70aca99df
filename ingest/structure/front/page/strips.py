"""A front page as strips: the words that stand together in a line, and what is around them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from ingest.structure.document import Inferred
from ingest.structure.line import Page, Placed
from ingest.structure.typography import ends_sentence
from ingest.values.cues import Cue, Cued
from ingest.values.names.bylines import Byline, read_byline
from ingest.values.text import EMAIL, URL, is_japanese, tidy, width

LONGEST_HEAD = 100
_MOST_STRIPS = 250
_NEIGHBOURS = 12
_JOINED_MARK = re.compile(r"^\d\d?(?=[A-Z][a-z])")
_SMALL_WORD = re.compile(r"(?<![^ ])[a-z]{2,}")
_JAPANESE_CLAUSE = re.compile("[ぁ-ゖ][、，,。．.]|[はをがにで]")
_NUMBERED = re.compile(r"(?:[01１]|I|§ ?1|第 ?[1１一] ?章)[.．]?\s+[^\W\d_a-z]")
_FIRST_SECTIONS = (Cue.HEADING_WORD, Cue.CONTENTS)
_LABEL_END = re.compile(r"\s*[:：.．—–―】\]］〕）)-]+\s*|\s+|$")
_ADDRESS = re.compile(r"@|\b\d{4,6}\b.*,|,.*\b\d{4,6}\b|\d{3}[-–]\d{4}")


class Strip:
    def __init__(self, placed: Placed, page: int | None) -> None:
        self.text, self.left, self.right, self.bottom, self.style, self.line = placed
        self.size = self.style.size
        self.page = page
        self.above: Strip | None = None
        self.below: Strip | None = None

    @cached_property
    def cues(self) -> Cued:
        return Cued(tidy(_JOINED_MARK.sub("", self.text[:300])))

    @cached_property
    def byline(self) -> Byline:
        return read_byline(self.text)

    @cached_property
    def is_prose(self) -> bool:
        if width(self.text) < 36:
            return False
        if is_japanese(self.text):
            return len(_JAPANESE_CLAUSE.findall(self.text)) > 1
        return len(_SMALL_WORD.findall(self.text)) > max(3, 0.45 * len(self.text.split()))

    @cached_property
    def is_in_paragraph(self) -> bool:
        """A title may read like prose, but does not go on for three lines, or to a full stop."""
        above, below = self.above, self.below
        up = bool(above and above.is_prose and self.follows(above))
        down = bool(below and below.is_prose and below.follows(self))
        third = below.below if below and below.below and below.below.follows(below) else None
        further = bool(third and (third.is_prose or ends_sentence(third.text)))
        is_closed = bool(
            below
            and below.follows(self)
            and ends_sentence(below.text)
            and not below.byline.is_sure
            and not below.is_affiliation
        )
        if any(each and each.byline.is_sure and not each.is_prose for each in (self, below, third)):
            return ends_sentence(self.text) and self.is_prose
        if not self.is_prose:
            return up and (down or ends_sentence(self.text))
        return (
            (down and (up or further))
            or is_closed
            or ends_sentence(self.text)
            or width(self.text) > 300
        )

    @cached_property
    def is_affiliation(self) -> bool:
        return not self.byline.names and (
            self.cues.has(Cue.ORGANISATION, Cue.AFFILIATION, Cue.PLACE) or self.is_address
        )

    @property
    def is_over_its_affiliation(self) -> bool:
        is_names = self.byline.names and not self.byline.wordy
        return bool(is_names and self.below and self.below.is_affiliation)

    @property
    def is_address(self) -> bool:
        return any(form.search(self.text[:300]) for form in (_ADDRESS, EMAIL, URL))

    @cached_property
    def begins_section(self) -> bool:
        if width(self.text) > 60:
            return False
        words = self.text.lstrip("0123456789１I.．§ 　") if _NUMBERED.match(self.text) else ""
        if words and not self.is_affiliation and "," not in words:
            return self.style.bold or Cued(words).opening(*_FIRST_SECTIONS) != ""
        return self.cues.equals(*_FIRST_SECTIONS) and not self.cues.equals(Cue.CREATOR_LABEL)

    @cached_property
    def after_abstract_label(self) -> str | None:
        """What follows the label, if it begins with one."""
        if self.cues.equals(Cue.ABSTRACT_LABEL):
            return ""
        if not (label := self.cues.opening(Cue.ABSTRACT_LABEL)):
            return None
        spelled = re.match(r"\W*" + r"\s*".join(label), self.text, re.IGNORECASE)
        if not spelled or self.text[0].islower():
            return None
        rest = self.text[spelled.end() :]
        end = _LABEL_END.match(rest)
        words = rest[end.end() :] if end else rest
        is_set_off = bool(end and end[0] not in (" ", "-"))
        is_long = self.is_prose or bool(self.below and self.below.is_prose and width(words) > 50)
        is_text = (
            is_long
            and not words[:1].islower()
            and words[:1] not in "をはがのにでと"
            and (not self.text.isascii() or not words.istitle())
        )
        return words if is_set_off or is_text else None

    def looks_like(self, other: "Strip") -> bool:
        """Japanese letters are smaller than Latin ones, and seldom known to be bold."""
        if is_japanese(self.text) or is_japanese(other.text):
            return abs(self.size - other.size) < 0.11 * self.size
        return abs(self.size - other.size) < 0.05 * self.size and self.style[1] == other.style[1]

    def follows(self, other: "Strip", *, leading: float = 2.5) -> bool:
        """Whether it could be the next line of the other's block."""
        is_close = 0 < self.bottom - other.bottom < (leading if self.page else 1.5) * self.size
        return is_close and abs(self.size - other.size) < 0.11 * self.size

    def is_beside(self, other: "Strip") -> bool:
        return abs(self.bottom - other.bottom) < 0.5 * min(self.size, other.size)

    def overlaps(self, other: "Strip") -> bool:
        return min(self.right, other.right) > max(self.left, other.left)

    def inferred(self, value: str, *evidence: str) -> Inferred:
        return Inferred(
            value, (f"page {self.page}", *evidence) if self.page else evidence, self.line
        )


class Strips:
    """Those of one page, in rows from the top."""

    def __init__(self, page: Page) -> None:
        self.width, self.height, self.stamps = page.width, page.height, page.stamps
        placed = page.placed
        if len(placed) > _MOST_STRIPS:
            placed = [*placed[: _MOST_STRIPS - _NEIGHBOURS], *placed[-_NEIGHBOURS:]]
        self.all = [Strip(each, page.number) for each in placed]
        for place, strip in enumerate(self.all):
            strip.above = _nearest(strip, self.all[max(place - _NEIGHBOURS, 0) : place][::-1])
            strip.below = _nearest(strip, self.all[place + 1 : place + _NEIGHBOURS + 1])

    @cached_property
    def body_size(self) -> float:
        letters: Counter[float] = Counter()
        for strip in self.all:
            letters[round(strip.size, 1)] += len(strip.text)
        return max(letters, key=letters.__getitem__, default=1)

    @cached_property
    def head(self) -> list[Strip]:
        """What stands above the first section, or the first few lines of text."""
        head, paragraphs = list[Strip](), 0
        for strip in self.all[:LONGEST_HEAD]:
            paragraphs += strip.is_in_paragraph
            is_wide = strip.right > 0.3 * self.width or not strip.page
            if len(head) > 1 and (paragraphs > 8 or (is_wide and _is_numbered_section(strip))):
                break
            head.append(strip)
        return head

    @cached_property
    def is_cover(self) -> bool:
        if not self.height:
            return False
        is_sparse = len(self.all) < 40 and sum(strip.is_in_paragraph for strip in self.all) < 7
        return is_sparse and not any(strip.begins_section for strip in self.all)

    def is_centred(self, strip: Strip) -> bool:
        is_short = strip.right - strip.left < 0.8 * self.width
        return is_short and abs(strip.left + strip.right - self.width) < 0.05 * self.width

    def beside(self, strip: Strip) -> list[Strip]:
        return [other for other in self.all if other is not strip and other.is_beside(strip)]


def upwards(strip: Strip) -> Iterator[Strip]:
    while strip.above:
        yield (strip := strip.above)


def downwards(strip: Strip) -> Iterator[Strip]:
    while strip.below:
        yield (strip := strip.below)


def joined(texts: Sequence[str]) -> str:
    """Lines as one text. A hyphen that breaks a word goes, unless the text has that compound."""
    whole = " ".join(texts).lower()
    parts = list(texts[:1])
    for above, text in pairwise(texts):
        if above[-1:] == "-" and above[-2:-1].isalpha():
            first, rest = above.split()[-1], re.split(r"\W", text)[0]
            is_broken = first[:-1].isalpha() and not first.isupper() and rest.islower()
            if is_broken and (first + rest).lower() not in whole:
                parts[-1] = parts[-1][:-1]
        elif not (is_japanese(above[-1:]) or is_japanese(text[:1])):
            parts.append(" ")
        parts.append(text)
    return "".join(parts)


def _is_numbered_section(strip: Strip) -> bool:
    return strip.begins_section and bool(_NUMBERED.match(strip.text))


def _nearest(strip: Strip, others: Sequence[Strip]) -> Strip | None:
    return next(
        (each for each in others if each.overlaps(strip) and not each.is_beside(strip)), None
    )
