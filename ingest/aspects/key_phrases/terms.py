"""The runs of words within a document's noun phrases, with how the document uses it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from operator import add

from ingest.aspects.key_phrases.noun_phrases import noun_phrases
from ingest.aspects.key_phrases.passages import Place
from ingest.aspects.key_phrases.word_classes import is_inflected
from ingest.aspects.keywords import keyword_key
from ingest.aspects.words import Run
from ingest.values.text import is_japanese

_MAX_WORDS = {"en": 4, "ja": 5}
_FEW_TERMS = 15
"""A text that repeats fewer is too short for counts to tell much."""


@dataclass
class Term:
    first: int
    """How many noun phrases stand before it."""
    places: list[Place] = field(default_factory=list)
    spellings: list[Run] = field(default_factory=list)
    whole: int = 0
    """How often it is all of a noun phrase, or all of a name within one."""
    last: int = 0
    """How often it ends a noun phrase."""
    named: int = 0
    """How often it is written as a name: with capitals, or in Latin letters amid Japanese."""
    within: int = 0
    """The count of the commonest longer term that it is part of."""

    @property
    def count(self) -> int:
        return len(self.places)

    @cached_property
    def keys(self) -> Run:
        return tuple(map(keyword_key, self.spellings[0]))

    @cached_property
    def is_name(self) -> bool:
        running = self.places.count(Place.OPENING) + self.places.count(Place.BODY)
        return self.named > running * 0.4

    @cached_property
    def words(self) -> Run:
        """Its commonest spelling, but without the capitals of a heading or a sentence."""
        spellings = self.spellings
        if not self.is_name:
            lowered = [tuple(map(str.lower, each)) for each in spellings]
            spellings = [each for each in lowered if each in spellings] or [
                lower if all(map(_is_ordinary, each)) else each
                for each, lower in zip(spellings, lowered, strict=True)
            ]
        return max(dict.fromkeys(spellings), key=spellings.count)

    @cached_property
    def text(self) -> str:
        gaps = ("" if is_japanese(a + b) else " " for a, b in pairwise(self.words))
        return self.words[0] + "".join(map(add, gaps, self.words[1:]))

    def holds(self, other: "Term") -> bool:
        size = len(other.keys)
        return any(self.keys[n : n + size] == other.keys for n in range(len(self.keys)))


def terms_in(passages: Mapping[Place, str], language: str) -> dict[str, Term]:
    """By `keyword_key`, so that "time series" and "time-series" are one.

    A term that is used once is left out, unless it is in the title or the text is short.
    """
    phrases = [
        (place, words, opens_sentence, _spans(words, _MAX_WORDS[language]))
        for place, passage in passages.items()
        for words, opens_sentence in noun_phrases(passage, language)
    ]
    counts = Counter(span[0] for *_, spans in phrases for span in spans)
    wanted = {key for key, count in counts.items() if count > 1}
    wanted.update(span[0] for place, *_, spans in phrases if place is Place.TITLE for span in spans)
    is_short = len(wanted) < _FEW_TERMS

    terms: dict[str, Term] = {}
    for number, (place, words, opens_sentence, spans) in enumerate(phrases):
        names, length = None, len(words)
        for key, start, end in spans:
            if not (is_short or key in wanted):
                continue
            names = names or _names(words, language, place, opens_sentence)
            term = terms.get(key) or terms.setdefault(key, Term(number))
            term.places.append(place)
            term.spellings.append(words[start:end])
            is_name = all(names[start:end])
            term.named += is_name
            term.last += end == length
            term.whole += end - start == length or (
                is_name and not (names[start - 1] or names[end])
            )
    for term in terms.values():
        if len(term.spellings[0]) > 1:
            for key in "".join(term.keys[1:]), "".join(term.keys[:-1]):
                if part := terms.get(key):
                    part.within = max(part.within, term.count)
    return terms


def _spans(words: Run, longest: int) -> list[tuple[str, int, int]]:
    """The key, the start and the end of each run of words."""
    if len(words) == 1:
        return [(keyword_key(words[0]), 0, 1)]
    keys = list(map(keyword_key, words))
    return [
        ("".join(keys[start:end]), start, end)
        for start in range(len(keys))
        for end in range(start + 1, min(len(keys), start + longest) + 1)
    ]


def _names(words: Run, language: str, place: Place, opens_sentence: bool) -> list[bool]:
    """Which words are written as names; and a last False, for what stands on either side."""
    if language == "ja":
        return [*(not is_japanese(word) for word in words), False]
    is_running = place in (Place.OPENING, Place.BODY)
    names = [not word.islower() and (is_running or not _is_capitalised(word)) for word in words]
    names.append(False)
    if opens_sentence and _is_capitalised(words[0]):
        names[0] = names[0] and names[1]
    return names


def _is_capitalised(word: str) -> bool:
    """As any word may be in a heading: Plant, Plant-based, Plant-Based; but not S3 or PlantUML."""
    return word[1:].islower() or (word.istitle() and word[-1].islower())


def _is_ordinary(word: str) -> bool:
    return word.islower() or (_is_capitalised(word) and is_inflected(word.lower()))
