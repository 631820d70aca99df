"""What the small print of a front page tells: the date, the venue and the work's own identifier."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import islice

from ingest.structure.document import Imprint, Inferred
from ingest.structure.front.page.citations import YEAR, is_citation, read_citation
from ingest.structure.front.page.strips import Strip, Strips, upwards
from ingest.values.cues import Cue, Cued
from ingest.values.dates import WrittenDate, clean_date, find_dates, more_precise
from ingest.values.identifiers import clean_identifier
from ingest.values.text import fold, width

_STAMP = re.compile(r"(arXiv:\S+) +\[[\w.-]+\] +(\d\d? \w{3} \d{4})")
_DOI = re.compile(r"\b10\.\d{4,9}/[!-~]*")
_COPYRIGHT = re.compile(r"(?i:copyright)|[©ⓒ]|\([cC]\)|^\W?c\W? (?=[A-Z\d])")
_ANY_YEAR = re.compile(r"(?<![\d-])(?:19[4-9]|20[0-4])\d(?![\d-])")
_DAYS = re.compile(
    r"(?<![\d/-])(?<![\dp]\.)([0-3]?\d)(?:st|nd|rd|th)? ?[-–—−~〜]{1,2} ?"
    r"[0-3]?\d(?:st|nd|rd|th)?(?=,? [A-Z\d]|日)"
)
_INTO_NEXT_MONTH = re.compile(r"([A-Z][a-z]+\.? \d\d?) ?[-–—]{1,2} ?[A-Z][a-z]+\.? \d\d?")
_REFERENCE = re.compile(r"\[\w{1,8}\] ")
_NOTE = re.compile(r"[¹²³⁴⁵⁶⁷⁸⁹*∗†‡]|\d\d?[.)]? ?[A-Z]\S* [A-Za-z]")
_HOW_TO_CITE = re.compile(r"(?:\w+ )?citation|(?:please |how to |to )?cite th", re.IGNORECASE)
_LEFT_OPEN = re.compile(r"\b(?:on|of|and|for|the|[Oo]nline|[Pp]ublished|[Aa]ccepted):?$")
_FOOT = 0.8
"""Where the foot begins, as a share of the page's height."""


class Source(IntEnum):
    """Of a date, the best first."""

    PUBLICATION = 0
    STAMP = 1
    PUBLISHER = 2
    CITATION = 3
    ALONE = 4
    COPYRIGHT = 5
    RECEIPT = 6


class SmallPrint:
    def __init__(self, page: Strips, title: Sequence[Strip]) -> None:
        self._page, self._title = page, title

    def dates(self) -> Iterator[tuple[Source, Inferred]]:
        if self._stamp and (day := clean_date(self._stamp[2])):
            yield Source.STAMP, Inferred(day, ("arXiv's stamp",))
        for strip, text in self._rows:
            if YEAR.search(text) or "年" in text or re.search(r"\d{4}", text):
                yield from self._dates_in(strip, text)

    def header_date(self) -> Inferred | None:
        """A date that stands alone in the first row, where it may run on every page."""
        first = self._page.all[0]
        for strip in (first, *self._page.beside(first)) if self._page.height else ():
            for date in find_dates(text := fold(strip.text)):
                if not any(map(str.isalnum, text[: date.start] + text[date.end :])):
                    return strip.inferred(date.value, "a date alone in the header")
        return None

    def imprint(self) -> Imprint:
        cited = [
            (strip, read_citation(text)) for strip, text in self._rows if self._cites(strip, text)
        ]
        cited.sort(key=lambda each: -sum(map(bool, each[1])))
        named = [(strip, each.venue) for strip, each in cited if each.venue] or [
            (strip, fold(strip.text))
            for strip, _ in self._rows
            if self._is_masthead(strip) and _is_venue_alone(strip)
        ]
        numbers = [
            strip.inferred(value, "in the line that cites it") if value else None
            for strip, citation in cited[:1]
            for value in citation[1:]
        ]
        venue = next((strip.inferred(name, "names a venue") for strip, name in named), None)
        return Imprint(tuple(self._identifiers()), venue, *numbers)

    @cached_property
    def _stamp(self) -> re.Match[str] | None:
        texts = (*self._page.stamps, *(strip.text for strip in self._page.all))
        return next(filter(None, map(_STAMP.match, texts)), None)

    @cached_property
    def _rows(self) -> list[tuple[Strip, str]]:
        """What is not the work's text. The parts of a header or a footer are read together."""
        page, rows, ended = self._page, list[tuple[Strip, str]](), False
        for strip in page.all:
            ended |= strip.cues.equals(Cue.REFERENCES) and not (
                page.is_cover or self._is_masthead(strip)
            )
            if (
                strip in self._title
                or not self._is_small_print(strip)
                or (ended and not self._is_edge(strip))
            ):
                continue
            if (
                rows
                and rows[-1][0].is_beside(strip)
                and (self._is_edge(strip) or width(rows[-1][1]) < 24)
            ):
                rows[-1] = rows[-1][0], f"{rows[-1][1]} | {fold(strip.text)}"
            else:
                rows.append((strip, fold(strip.text)))
            if _LEFT_OPEN.search(strip.text) and strip.below and strip.below.follows(strip):
                rows[-1] = rows[-1][0], f"{rows[-1][1]} {fold(strip.below.text)}"
        return rows

    def _is_small_print(self, strip: Strip) -> bool:
        page = self._page
        if self._is_masthead(strip) or self._is_edge(strip) or strip.size < 0.93 * page.body_size:
            return True
        if strip.is_in_paragraph:
            return False
        opens = strip.text[:3].lower() == "doi" or (
            strip.text[0].isupper() and ":" in strip.text[:18]
        )
        return strip in page.head or page.is_cover or (opens and bool(page.height))

    def _is_masthead(self, strip: Strip) -> bool:
        return bool(self._title) and strip.bottom < self._title[0].bottom

    def _is_edge(self, strip: Strip) -> bool:
        """The first row, or the last if it stands apart."""
        first, last, above = self._page.all[0], self._page.all[-1], strip.above
        is_apart = not above or not strip.follows(above, leading=1.6)
        is_low = bool(self._page.height and strip.bottom > _FOOT * self._page.height)
        return strip.is_beside(first) or (
            is_low and is_apart and last.bottom - strip.bottom < 3 * strip.size
        )

    def _is_of_another(self, strip: Strip) -> bool:
        """Whether it is in a footnote, or speaks of another work."""
        lines = [strip]
        for above in islice(upwards(strip), 3):
            if (
                not lines[-1].follows(above, leading=1.5)
                or above.text.endswith(".")
                or not above.is_prose
            ):
                break
            lines.append(above)
        is_note = (
            _NOTE.match(lines[-1].text)
            and not self._is_edge(strip)
            and not self._is_masthead(strip)
        )
        # A licence may follow the citation in its line, so only the words before it count.
        own = YEAR.split(strip.text)[0] if self._is_masthead(strip) else strip.text
        before = " ".join([*(each.text for each in lines[:0:-1]), own])
        return bool(is_note or _REFERENCE.match(lines[-1].text)) or Cued(before).has(Cue.OTHER_WORK)

    def _cites(self, strip: Strip, text: str) -> bool:
        is_within_text = (
            strip.is_in_paragraph
            and strip.is_prose
            and strip in self._page.head
            and not self._is_masthead(strip)
        )
        return is_citation(text) and not (is_within_text or self._is_of_another(strip))

    def _dates_in(self, strip: Strip, text: str) -> Iterator[tuple[Source, Inferred]]:
        text = _DAYS.sub(r"\1", _INTO_NEXT_MONTH.sub(r"\1", text))
        text = re.sub(r"(?<=\d) (?=\d{4} ?年)", ", ", text)  # or a page's number joins the year
        dates = find_dates(text)
        unlabelled: list[WrittenDate] = []
        for place, date in enumerate(dates):
            before = text[dates[place - 1].end if place else 0 : date.start][-40:]
            label = Cued(before.removesuffix(" on ") if before.strip() else text[date.end :][:8])
            is_own = not label.has(Cue.OTHER_WORK, Cue.OTHER_DATE)
            if (word := label.ending(Cue.PUBLICATION_LABEL, Cue.DATE_LABEL)) and is_own:
                yield Source.PUBLICATION, strip.inferred(date.value, f"labelled “{word}”")
            elif words := label.words(Cue.RECEIPT_LABEL):
                if not is_citation(text) or label.ending(Cue.RECEIPT_LABEL):
                    yield Source.RECEIPT, strip.inferred(date.value, f"labelled “{min(words)}”")
            else:
                unlabelled.append(date)
        if self._is_of_another(strip):
            return
        years = YEAR.findall(text)
        unlabelled.sort(key=lambda date: not any(map(str.isalpha, text[date.start : date.end])))
        value = unlabelled[0].value if unlabelled else "" if dates or not years else years[-1]
        is_margin = self._is_masthead(strip) or self._is_edge(strip)
        rest = width(text) - sum(width(text[date.start : date.end]) for date in unlabelled)
        if value and (self._cites(strip, text) or _HOW_TO_CITE.match(text)):
            yield Source.CITATION, strip.inferred(value, "in the line that cites it")
        elif (mark := _COPYRIGHT.search(text)) and (
            year := _ANY_YEAR.findall(text[mark.start() :] + " " + text[: mark.start()])
        ):
            yield Source.COPYRIGHT, strip.inferred(year[0], "in the copyright line")
        elif strip.cues.has(Cue.OTHER_DATE) or (strip.is_prose and not is_margin):
            return
        elif len(value) > 4 and rest < (
            70 if is_margin or strip.bottom > _FOOT * (self._page.height or 0) else 40
        ):
            yield Source.ALONE, strip.inferred(value, "a date on the front page")
        elif (
            value
            and (rest < 8 or (is_margin and strip.cues.has(Cue.VENUE)))
            and not (self._is_edge(strip) and not self._page.is_cover and rest < 8)
        ):
            yield Source.ALONE, strip.inferred(value, "a year on the front page")

    def _identifiers(self) -> Iterator[Inferred]:
        if self._stamp and (number := clean_identifier(self._stamp[1])):
            yield Inferred(number, ("arXiv's stamp",))
        found = [
            strip.inferred(doi, "in the front page's small print")
            for strip, text in self._rows
            for match in _DOI.finditer(text)
            if not self._is_of_another(strip) and (doi := _whole_doi(match, text, strip))
        ]
        counts = Counter(each.value for each in found)
        # A figure's DOI is the paper's with an ending. Of unrelated ones, none is sure.
        own = min(counts, key=lambda doi: (-counts[doi], len(doi)), default="")
        if counts[own] > 1 or all(doi.startswith(own) for doi in counts):
            yield from [each for each in found if each.value == own][:1]


def best_date(dates: Sequence[tuple[Source, Inferred]]) -> Inferred | None:
    """From the best source; the last day of receipt; and of two that agree, the more precise."""
    ranked = sorted(dates, key=lambda each: each[0])
    if not ranked or ranked[0][0] is Source.RECEIPT:
        return max((date for _, date in ranked), key=lambda date: date.value, default=None)
    best = ranked[0][1]
    for source, date in ranked:
        if source < Source.RECEIPT and more_precise(best.value, date.value) != best.value:
            best = date
    return best


def _whole_doi(match: re.Match[str], text: str, strip: Strip) -> str | None:
    doi, below = match[0].rstrip("]>"), strip.below
    if match.end() == len(text) and below and below.follows(strip, leading=1.6):
        rest = below.text.split()[0]
        if doi[-1] in "/-_" or (doi[-1] == "." and rest == below.text and not rest[0].isupper()):
            doi += rest
    is_blank = re.search(r"(?i)x{4}|n{5}|/0+(?:\.0+)*$", doi)
    return None if is_blank else clean_identifier(doi)


def _is_venue_alone(strip: Strip) -> bool:
    is_name = strip.cues.has(Cue.VENUE) and not strip.cues.equals(Cue.VENUE, Cue.GENRE)
    is_plain = not re.search(
        r"[:：|@/]|\b(?:manuscript|submitted|under|template)\b", strip.text, re.I
    )
    is_whole = not re.search(r"\b(?:on|of|and|for|the)$", strip.text)
    return (
        is_name and is_plain and is_whole and not strip.is_prose and not strip.cues.has(Cue.GENRE)
    )
