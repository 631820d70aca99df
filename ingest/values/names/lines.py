"""The names of people and organisations in a line that may hold anything else too."""

import re
from typing import Literal, NamedTuple

from ingest.values.cues import Cue, Cued
from ingest.values.dates import find_dates
from ingest.values.text import (
    CJK,
    EMAIL,
    KANJI,
    URL,
    fold,
    is_japanese,
    tidy,
)

PARTICLES = "van|von|der|den|de|del|della|di|da|du|dos|la|le|bin|al|ter|ten|das|do|el|los|las|zu|y"
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_WORD = rf"(?:(?:al|el)-|d['’])?[^\W\d_a-z]{_LETTER}*(?:['’.-]{_LETTER}+)*\.?"
_PERSON = re.compile(rf"{_WORD}(?: (?:(?:{PARTICLES}) ){{0,2}}{_WORD}){{1,3}}")
_ROMAJI = r"(?:(?:[kgsztdnhbmyrwfj]|sh|ch|ts|[knhr]y)?[aiueo]n?){2,6}"
# An initial, a particle, or a Japanese name with the surname in capitals.
_NAME_LIKE = re.compile(
    rf"(?:^| )[A-Z]\..{{2}}| (?:van|von|der|de) [A-Z]|^(?=.*\b[A-Z]{{3}})(?i:{_ROMAJI} {_ROMAJI})$"
)
_JOINED_INITIALS = re.compile(r"((?:[A-Z]\.){1,3})([A-Z][a-z]+)")
_LONGEST_DEGREE = 5
_AFTER_A_NUMBER = re.compile(r"(?:\w{0,3}番号\W*)?[A-Za-z-]*\d[A-Za-z\d-]+\s+(.+)")
_ASIDE = re.compile(r"<[^<>]*>?|\[[^\[\]]*\]|[(（][^()（）]{2,}[)）]|(?<!\w)@\w+")
_LIST_BREAK = re.compile(
    r",(?! ?(?:Jr|Sr|Inc|Ltd|LLC|II)\b)|[;、，/／|｜•·]| [-–—] |\b(?:and|AND)\b|&"
)
_TRAILER = re.compile(
    r" (?:on|at|in|for|from|via|with|updated|published|posted)\b.*", re.IGNORECASE
)
_JAPANESE_PERSON = re.compile(rf"[{KANJI}ヶノ]{{1,4}} ?[{CJK}]{{1,5}}")
_PERSON_LIKE = re.compile(rf"[ ・]|^[{KANJI}]{{3,5}}$")
_KATAKANA_PERSON = re.compile(r"[ァ-ヺー]{2,}(?:[・=＝][ァ-ヺーA-Z]+){1,2}")
_MARKS = ' \u3000-–—*#=:：,、。・|/~_"“”[]()（）<>【】'


class Name(NamedTuple):
    text: str
    kind: Literal["known", "person", "post", "organisation", "other"]
    """A known name is a person's, with an initial or with a common given name or surname."""

    @property
    def is_person(self) -> bool:
        return self.kind in ("known", "person")


def names_in(text: str) -> list[Name]:
    """The parts of a byline or a sender's line, without addresses, dates and posts."""
    if text.startswith(("[", "［", "(", "（")) and not any(mark in text[1:-1] for mark in "]］)）"):
        text = text[1:].rstrip("]］)）")
    text = URL.sub(",", EMAIL.sub(",", _ASIDE.sub(",", text[:400])))
    if dates := find_dates(folded := fold(text)):
        text = f"{folded[: dates[0].start]},{folded[dates[-1].end :]}"
    parts = (tidy(part).strip(_MARKS) for part in _LIST_BREAK.split(text))
    names = [
        classify(part)
        for part in parts
        if any(map(str.isalpha, part)) and not Cued(part).equals(Cue.DATE_LABEL, Cue.REVISION_LABEL)
    ]
    if any(name.kind == "known" for name in names):
        return [
            Name(name.text, "person") if _has_word_for_surname(name) else name for name in names
        ]
    return names


def _has_word_for_surname(name: Name) -> bool:
    """Alone, "Tim Best" might be a phrase. In a list of people it is one of them."""
    is_two_words = name.text.count(" ") == 1 and _PERSON.fullmatch(name.text)
    return bool(name.kind == "other" and is_two_words and Cued(name.text).opening(Cue.GIVEN_NAME))


def principals(names: list[Name]) -> list[str]:
    """The people if there are any, since the rest is then their affiliation."""
    if names and names[0].kind == "other" and not any(name.kind == "known" for name in names):
        return [names[0].text]
    # What follows a post is a place of work, however much it looks like a name.
    others = (place for place, name in enumerate(names) if not name.is_person)
    post = next(others, len(names)) if names and names[0].is_person else len(names)
    people = [
        name.text
        for place, name in enumerate(names)
        if name.kind == "known" or (name.is_person and place < post)
    ]
    return people or [name.text for name in names if name.kind == "organisation"][:1]


def is_placeholder(text: str) -> bool:
    return len(text) < 40 and Cued(text).equals(Cue.PLACEHOLDER)


def classify(part: str) -> Name:
    """What one part of a line is. A person comes without title or place of work."""
    if not is_japanese(part):
        return _western_name(with_initials_apart(part))
    numbered = _AFTER_A_NUMBER.fullmatch(part)  # as students sign their work
    if numbered and (name := _japanese_name(numbered[1])).kind == "known":
        return name
    return _japanese_name(part)


def with_initials_apart(part: str) -> str:
    """Y.Ito is Y. Ito. A degree (M.Phil) and a heading (A.Introduction) stay as they are."""
    if not (match := _JOINED_INITIALS.fullmatch(part)):
        return part
    initials, surname = match.groups()
    cued = Cued(surname)
    is_word = cued.has(Cue.COMMON_WORD, Cue.HEADING_WORD, Cue.TITLE_WORD, Cue.ORGANISATION)
    is_name = cued.equals(Cue.SURNAME) or (len(surname) > _LONGEST_DEGREE and not is_word)
    return f"{initials} {surname}" if is_name else part


def _western_name(part: str) -> Name:
    cued = Cued(part)
    if cued.equals(Cue.POST):
        return Name(part, "post")
    prefix = cued.opening(Cue.NAME_PREFIX)
    person = _TRAILER.sub("", part[len(prefix) :].lstrip(". "))
    if not re.search(r"\b(?:[A-Z]|[JS]r|Inc|Ltd|Corp|Co)\.$", person):
        person = person.rstrip(".")
    own = cued if person == part else Cued(person)
    if own.has(Cue.ORGANISATION):
        return Name(person, "organisation")
    if _PERSON.fullmatch(person.replace(",", "")) and not own.has(Cue.COMMON_WORD):
        if own.has(Cue.GIVEN_NAME, Cue.SURNAME) or _NAME_LIKE.search(person) or prefix:
            return Name(person, "known")
        if not own.has(Cue.POST):
            return Name(person, "person")
    if cued.has(Cue.ORGANISATION):
        return Name(part, "organisation")
    return Name(part, "post" if cued.ending(Cue.POST) else "other")


def _japanese_name(part: str) -> Name:
    """An organisation, a post and a person may stand in one line, in this order."""
    words = part.split()
    count = next((n for n in range(len(words), 0, -1) if is_affiliation(words[n - 1])), 0)
    rest = words[count:]
    person = "".join(rest) if len(rest) > 2 else " ".join(rest)
    if _JAPANESE_PERSON.fullmatch(person) or _KATAKANA_PERSON.fullmatch(person):
        cued = Cued(person)
        surname = cued.opening(Cue.SURNAME)
        if not cued.has(Cue.TITLE_WORD, Cue.HEADING_WORD, Cue.STATIONERY, Cue.CLOSING):
            given = len(cued.folded) - len(surname)
            plain = " " in person or len(person) <= 5
            if (count and plain) or (
                surname and given <= 4 and (len(surname) > 1 or " " in person)
            ):
                return Name(person, "known")
            return Name(person, "person" if _PERSON_LIKE.search(person) else "other")
    return Name(part, "organisation" if count and not rest else "other")


def is_affiliation(word: str) -> bool:
    cued = Cued(word)
    if cued.equals(Cue.SURNAME):
        return False
    incorporated = cued.opening(Cue.ORGANISATION).endswith(("会社", "法人", ")")) or "法人" in word
    office = len(word) > 2 and cued.ending(Cue.OFFICE)
    return bool(incorporated or office or cued.ending(Cue.POST, Cue.ORGANISATION))
