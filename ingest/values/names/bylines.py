"""The names in a line of a paper's front page, where marks and gaps part them as commas do.

Their shape decides. The lists of names and of common words only tell how sure that is.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ingest.values.characters import RAISED_DIGITS, RAISED_LETTERS, bare
from ingest.values.cues import Cue, Cued
from ingest.values.dates import find_dates
from ingest.values.names.credits import clean_names
from ingest.values.names.lines import PARTICLES, is_affiliation, is_placeholder, with_initials_apart
from ingest.values.text import CJK, EMAIL, KANJI, URL, fold, is_japanese

TEX_MARK = re.compile(r"\$?(?:\{\})?\^\{[^{}]{0,30}\}\$?|\$\^[^$]{1,20}\$|<sup>[^<]{0,30}</sup>")
_SIGNS = (
    f"{RAISED_DIGITS}{RAISED_LETTERS}⁽⁾*∗＊※⋆★☆✩†‡§¶‖∥#♯♭♮♠♣♦♢♡♥◊⋄✉"
    "\ue000-\uf8ff\ufffd"  # an icon, as for ORCID or mail
)
_SPEAKER = "○◯◎〇"
_MARK = re.compile(
    rf"{TEX_MARK.pattern}|\^\w{{1,2}}|[{_SIGNS}{_SPEAKER}]+\d?\)?|(?<![^ ,])[a-z]\)"
    rf"|(?<=[,{KANJI}])\d\d?(?=,|$| [^\d])"
    r"|(?<=[^\W\d_]{2}) ?\(?\d\d?(?:, ?\d\d?)*\)?(?![\w./-])|(?<=[a-z]{2}) [a-h](?=,|$| and )"
)
_NOTE = re.compile(rf"[{_SIGNS}]|\d\d? ?[^\W\d]|[a-h] [A-Z]|\$?\^")
_LABEL = re.compile(
    r"(?:(?:written|prepared|presented|submitted) )?by\b:?\s*"
    r"|(?:authors?|author\(s\)|name|candidate|student)\s*:\s*"
    r"|(?:\w{0,3}氏\s*名|著\s*者名?|[発報提執作][表告出筆成]者)(?:\s*[:：]\s*|\s+)"
    r"|[:：]\s*",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"[(（<\[][^()（）<>\[\]、]*[)）>\]]?|\S*@\S+|\b\d ?(?:st|nd|rd|th)\b|\b\w{0,3}\d{5,}\w?"
)
_BREAK = re.compile(
    r"[,;、，；·•|／&＆]|(?<![A-Z])/|(?:^|(?<=\s))(?:and|AND|und|with)(?=\s|$)|\s[-–—]\s"
)
_WIDE = re.compile(r"\s{2,}")
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f´`¨])"
_WORD = rf"(?:(?:al|el)-|d['’])?(?![a-z]){_LETTER}+(?:\.?['’‐.-]{_LETTER}+)*\.?"
_WESTERN = re.compile(rf"{_WORD}(?: (?:(?:{PARTICLES}|'t|af|op|e|i) ){{0,2}}{_WORD}){{1,4}}")
_EASTERN = re.compile(
    rf"[{KANJI}][{KANJI}ヶケノ]{{0,3}} ?"
    rf"(?:[{KANJI}]{{1,3}}|[{KANJI}]?[ぁ-ゖァ-ヺー]{{2,4}}[{KANJI}]?)"
    rf"|[ァ-ヺー]{{2,}}(?:[・=＝ ][ァ-ヺーA-Z{KANJI}]+){{1,2}}|[가-힣] ?[가-힣]{{1,3}}"
)
_INITIAL = re.compile(r"(?:^| )[^\W\d_a-z]\.")
_INVERTED = re.compile(r"(?:[^\s,]+(?: [^\s,]+)?, (?:[A-Z]\. ?-?){1,3}(?:[,;] ?| ?(?:&|and) |$)+)+")
_GENERATION = re.compile(r",? ([JS]r\.?|II|III|IV)(?=,|$| and )")
_OTHERS = re.compile(r"\bet\.? al\b|\band others|(?:ほか|他\d*名?)$|…")
_LIKE_A_NOUN = re.compile(
    r"(?:[ts]ions?|ments?|ics|ity|ities|ogy|sis|ical|ional|ives?|ness|[a-z]{4}ing|ures?|ism|ware|ized|ated"
    r"|ences?|able|works?|ods?|els|ems|ages?)\b"
    r"|[的性化法論学式書版編度年表図案告会要果目旨号次者名型料類用集法録]$",
    re.IGNORECASE,
)
# Xiaoming and Jianping end as gerunds do.
_PINYIN_IN_ING = re.compile(r"\b(?:[ZCS]h|[B-DF-HJ-NP-TW-Z])[aeiou]{1,3}(?:ng?)?[jlmpqxy]ing\b")
_BEFORE_A_DATE = re.compile(r"(?:^|(?<=,)) ?[A-Za-z]+:? $")
_VERSION = re.compile(r"\b(?:version|release|ver\.|v) ?\d\S*", re.IGNORECASE)
_SHORT_FOR_A_SCHOOL = re.compile(rf"[{KANJI}]{{1,4}}(?:大院?|研)")
_ACRONYM = re.compile("[A-Z]{3,7}")
_ROMANISED = re.compile(
    r"(?:(?:[bcdfghjkmnprstwyz]{1,3})?[aiueoāīūēōâîûêô](?:[nmh](?![aiueo]))?[ '-]?)++",
    re.IGNORECASE,
)
_LATIN_ENDING = re.compile(r"(?<![!-~])[A-Z][A-Za-z-]+ [A-Z][A-Za-z-]+$")
_REFERENCE = re.compile(r"\[\w{1,8}\] ")
_LONGEST = 1500


class Byline(NamedTuple):
    names: tuple[str, ...] = ()
    known: float = 0
    """The share of the names with an initial, or with a given name or surname from the lists."""
    wordy: float = 0
    """The share of those that could as well be a phrase."""
    is_whole: bool = True
    """Whether nothing is left over that might be one more author."""
    is_marked: bool = False
    is_labelled: bool = False
    is_affiliated: bool = False
    is_note: bool = False
    """Whether it begins with a mark, as an affiliation does."""

    @property
    def is_sure(self) -> bool:
        """Whether it reads as names, wherever it may stand."""
        has_sign = self.known >= 0.5 or self.is_marked or self.is_labelled or len(self.names) > 2
        is_list = self.is_whole or len(self.names) > 2
        return bool(self.names) and has_sign and is_list and self.wordy < 0.5


def read_byline(text: str) -> Byline:
    text = bare(text).replace("\u3000", "  ")
    if len(text) > _LONGEST or _REFERENCE.match(text):
        return Byline()
    label = _LABEL.match(text)
    text = _without_dates(text[label.end() if label else 0 :])
    if _INVERTED.fullmatch(text):
        return Byline(clean_names(text), known=1, is_labelled=bool(label))
    unmarked, marks = _MARK.subn(",", URL.sub(",", EMAIL.sub(",", text)))
    parts = [
        with_initials_apart(part)
        for part in _parts(_ASIDE.sub(",", _GENERATION.sub(r" \1", unmarked)))
        if len(part) > 1 and not Cued(part).equals(Cue.MEMBERSHIP)
    ]
    names: list[str] = []
    left_over = is_affiliated = False
    for place, part in enumerate(parts):
        is_acronym = bool(names) and bool(_ACRONYM.fullmatch(part)) and not names[0].isupper()
        if _is_affiliation(part, cued := Cued(part)) or is_acronym:
            is_affiliated = True
            if not names and not is_japanese(part):
                return Byline()
        elif _is_name(name := _untitled(part, cued)):
            if not is_affiliated or is_japanese(name) or _is_known(name):
                names.append(name)
        elif not is_affiliated and _is_lone_name(place, parts, text):
            names.append(part)
        else:  # after the only name, a word is an employer
            is_employer = len(parts) == 2 and place and " " not in part and " and " not in text
            left_over |= not (is_affiliated or is_employer)
    if not names:
        return Byline()
    return Byline(
        tuple(names),
        known=sum(map(_is_known, names)) / len(names),
        wordy=sum(map(_is_wordy, names)) / len(names),
        is_whole=not (left_over or _OTHERS.search(text)),
        is_marked=marks > 0 and not _NOTE.match(text),
        is_labelled=bool(label),
        is_affiliated=is_affiliated
        or any(Cued(x).has(Cue.ORGANISATION) for x in _ASIDE.findall(unmarked)),
        is_note=bool(_NOTE.match(text)) and not is_japanese(text),
    )


def is_romanised(name: str) -> bool:
    """Whether it could be a Japanese name in Latin letters."""
    return bool(_ROMANISED.fullmatch(name))


def breaks_within_a_name(above: str, below: str) -> bool:
    """Whether a list that wraps from one line into the next does so inside a name."""
    *earlier, last = _BREAK.split(_MARK.sub(",", above))
    if not (earlier and last.strip()) or is_japanese(above):
        return False
    ending, opening = last.split(), _BREAK.split(_MARK.sub(",", below))[0].split()
    if _INITIAL.fullmatch(ending[-1]) or (len(ending) == 1 and not read_byline(above).is_whole):
        return bool(opening)
    is_surname = len(opening) == 1 and opening[0].isalpha()
    return is_surname and bool(_MARK.search(below) or read_byline(below).names)


def _without_dates(text: str) -> str:
    """And without a version."""
    if not re.search(r"\d\d|\d\.\d", text):
        return text
    if dates := find_dates(folded := fold(text)):
        text = f"{_BEFORE_A_DATE.sub('', folded[: dates[0].start])},{folded[dates[-1].end :]}"
    return _VERSION.sub(",", text)


def _is_lone_name(place: int, parts: Sequence[str], text: str) -> bool:
    """Some people have one name. It shows by a mark, or by its place in a list of people."""
    word, others = parts[place], [*parts[:place], *parts[place + 1 :]]
    if not (word.isalpha() and word.istitle()) or is_japanese(word) or _is_wordy(word):
        return False
    people = [part for part in others if _is_name(part) and not _is_wordy(part)]
    is_marked = bool(_MARK.match(text, text.find(word) + len(word)))
    is_listed = len(people) > 1 and (0 < place < len(others) or f"and {word}" in text)
    return bool(people) and (is_marked or is_listed)


def _parts(text: str) -> Iterator[str]:
    for part in _BREAK.split(text):
        if not any(map(str.isalpha, part := part.strip(" )）・"))):
            continue
        if is_japanese(part):
            yield from _japanese_parts(part)
        else:
            for words in _WIDE.split(part):
                yield from _run_together(words)


def _run_together(part: str) -> list[str]:
    """Text that was taken from a PDF may have only a space between two names."""
    words = part.split()
    if (
        len(words) in (4, 6, 8) and is_romanised(part) and Cued(part).has(Cue.SURNAME)
    ):  # Japanese names have two words
        return [" ".join(pair) for pair in zip(words[::2], words[1::2], strict=True)]
    starts = [0]
    for place in range(2, len(words) - 1):
        is_given = Cued(words[place]).equals(Cue.GIVEN_NAME)
        before = words[place - 1]
        is_surname = (
            len(before) > 2 and before[0].isupper() and not Cued(before).equals(Cue.GIVEN_NAME)
        )
        if is_given and is_surname and place - starts[-1] > 1:
            starts.append(place)
    names = [" ".join(words[a:b]) for a, b in pairwise([*starts, len(words)])]
    return (
        names
        if all(_WESTERN.fullmatch(x) and not Cued(x).has(Cue.ORGANISATION) for x in names)
        else [part]
    )


def _japanese_parts(part: str) -> Iterator[str]:
    """A place of work may stand before a name, and a post or its Latin spelling after it."""
    if latin := _LATIN_ENDING.search(part):
        yield from (*_japanese_parts(part[: latin.start()]), latin[0])
        return
    run = ""
    for word in re.findall(r"\s*\S+", part):
        if len(word.strip()) > 1 and _is_affiliation(word.strip(), Cued(word)):
            yield from _japanese_names(run.strip())
            yield word.strip()
            run = ""
        else:
            run += word
    yield from _japanese_names(run.strip())


def _japanese_names(run: str) -> list[str]:
    """Gaps also stand within a name, even between all of its letters. The wider part two names."""
    if not run:
        return []
    words = run.split()
    gaps = sorted({len(gap) for gap in re.findall(r"\s+", run)}, reverse=True)
    ways = [[run], *(re.split(rf"\s{{{gap},}}", run) for gap in gaps), run.split("・")]
    if len(words) % 2 == 0:
        ways.append([" ".join(pair) for pair in zip(words[::2], words[1::2], strict=True)])
    if len(words) == 2 and all(
        len(w) > 2 and _is_known(w) and not Cued(w).equals(Cue.SURNAME) for w in words
    ):
        return words
    for way in ways:
        names = [_closed_up(name) for name in way]
        if all(_EASTERN.fullmatch(name) and (len(name) > 2 or len(way) == 1) for name in names):
            return names
    return [run]


def _closed_up(name: str) -> str:
    words = name.split()
    return (" " if len(words) == 2 else "").join(words)


def _is_affiliation(part: str, cued: Cued) -> bool:
    if is_japanese(part):
        if _SHORT_FOR_A_SCHOOL.fullmatch(part) and len(cued.opening(Cue.SURNAME)) < 2:
            return True
        is_office = len(part) > 4 or not (cued.opening(Cue.SURNAME) or cued.ending(Cue.OFFICE))
        return " " not in part and (
            cued.has(Cue.AFFILIATION)
            or (is_affiliation(part) and (is_office or not cued.opening(Cue.SURNAME)))
        )
    is_person = bool(_WESTERN.fullmatch(part)) and (
        _INITIAL.match(part) or cued.opening(Cue.GIVEN_NAME)
    )
    if (
        is_person
        and len(part.split()) < 4
        and not cued.has(Cue.AFFILIATION)
        and len(cued.ending(Cue.ORGANISATION)) < 7
    ):
        return cued.ending(Cue.ORGANISATION) not in ("", "bank", "press")
    return cued.has(Cue.ORGANISATION, Cue.AFFILIATION, Cue.PLACE) or cued.equals(Cue.POST)


def _untitled(part: str, cued: Cued) -> str:
    title = cued.opening(Cue.NAME_PREFIX)
    rest = part[len(title) :].lstrip(". ")
    if title and " " in rest:
        return _untitled(rest, Cued(rest))
    return part[:-1] if re.search(r"[a-z]{3}\.$", part) else part


def _is_name(part: str) -> bool:
    if Cued(part).has(Cue.RECEIPT_LABEL):
        return False
    if _EASTERN.fullmatch(part):
        return not Cued(part).equals(
            Cue.HEADING_WORD, Cue.GENRE, Cue.ABSTRACT_LABEL, Cue.THESIS, Cue.CONTENTS
        )
    if re.search(f"[{CJK}]", part) or not _WESTERN.fullmatch(part) or is_placeholder(part):
        return False
    return not re.search(r"(?i)\banonymous\b|\bthe\b|\bof\b|\bfor\b", part)


def _is_known(name: str) -> bool:
    cued = Cued(name)
    if is_japanese(name):
        return len(surname := cued.opening(Cue.SURNAME)) > 1 or (bool(surname) and len(name) < 5)
    return bool(_INITIAL.search(name)) or cued.has(Cue.GIVEN_NAME, Cue.SURNAME)


def _is_wordy(name: str) -> bool:
    cued = Cued(name)
    kinds = (
        Cue.COMMON_WORD,
        Cue.TITLE_WORD,
        Cue.HEADING_WORD,
        Cue.THESIS,
        Cue.VENUE,
        Cue.GENRE,
        Cue.REPORT,
    )
    if _INITIAL.search(name[:-2]) or (cued.opening(Cue.GIVEN_NAME) and name.count(" ") == 1):
        return False
    is_noun = bool(_LIKE_A_NOUN.search(_PINYIN_IN_ING.sub("", name)))
    return cued.has(*kinds) or (is_noun and not _is_known(name))
