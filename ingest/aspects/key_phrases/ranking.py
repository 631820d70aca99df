"""Which of a document's terms are its key phrases."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ingest.aspects.key_phrases.candidates import candidates
from ingest.aspects.key_phrases.frequencies import zipf
from ingest.aspects.key_phrases.passages import Place, Text, passages_of
from ingest.aspects.key_phrases.people import People
from ingest.aspects.key_phrases.prose import language_in
from ingest.aspects.key_phrases.terms import Term, terms_in
from ingest.aspects.key_phrases.word_classes import WordClass, is_countable, word_class

MAX_PHRASES = 8

_WEIGHTS = {Place.TITLE: 6, Place.OPENING: 3, Place.HEADING: 2, Place.BODY: 1}
_SATURATION = 0.75
_LATENESS = 0.2
_COMMONEST = 6.25
"""On the Zipf scale: a word as common as "time" says nothing."""
_NAME = {"en": 1.75, "ja": 3.0}
_COMPOUND = 1.25
_DOUBTFUL = 0.5
_LEAST_SHARE = 0.08
"""Of the best phrase's score."""
_CAMEL_CASE = re.compile(r"[a-z]{2,}[A-Z][a-z]")


class KeyPhrase(NamedTuple):
    text: str
    evidence: str


def key_phrases(text: Text) -> list[KeyPhrase]:
    """The best first. There are none unless the text is in English or Japanese."""
    passages = passages_of(text)
    if not (language := language_in(" ".join(passages.values()))):
        return []
    terms = terms_in(passages, language)
    people = People(text.people, passages)
    chosen: list[Term] = []
    for term in _ranked(terms, language):
        if not (any(_repeats(term, better) for better in chosen) or people.include(term)):
            chosen.append(term)
            if len(chosen) == MAX_PHRASES:
                break
    return [KeyPhrase(term.text, _evidence(term)) for term in chosen]


def _ranked(terms: Mapping[str, Term], language: str) -> Iterator[Term]:
    scored = [(_score(term, terms, language), term) for term in candidates(terms, language)]
    scored.sort(key=lambda each: -each[0])
    return (term for score, term in scored if score > max(0, scored[0][0] * _LEAST_SHARE))


def _score(term: Term, terms: Mapping[str, Term], language: str) -> float:
    words = term.words
    weight = sum(map(_WEIGHTS.__getitem__, term.places)) + _abbreviated(term, terms)
    rarity = _COMMONEST - zipf(words, language)
    score: float = weight**_SATURATION * rarity / (1 + term.first) ** _LATENESS
    if term.is_name:
        score *= _NAME[language]
    if len(words) > 1:
        score *= _COMPOUND
    elif _CAMEL_CASE.match(words[0]) or (
        (language == "ja" or not term.is_name) and word_class(words[0].lower()) is WordClass.VERB
    ):
        score *= _DOUBTFUL
    if Place.TITLE not in term.places and _is_incidental(term, language):
        score *= _DOUBTFUL
    return score


def _is_incidental(term: Term, language: str) -> bool:
    """An abbreviation or a countable thing is more often a text's means than its topic."""
    if term.text.removesuffix("s").isupper():
        return True
    is_common_noun = language == "en" and len(term.words) == 1 and not term.is_name
    return is_common_noun and is_countable(term.text.lower())


def _abbreviated(term: Term, terms: Mapping[str, Term]) -> int:
    """How often its initials stand for it: a text may spell a name out only once."""
    if len(term.words) < (2 if term.is_name else 3):
        return 0
    short = terms.get("".join(word[0] for word in term.words).lower())
    return short.count if short and short.text.removesuffix("s").isupper() else 0


def _repeats(term: Term, better: Term) -> bool:
    """Whether it is hardly used outside the better one, or is a passing variation on it."""
    if better.holds(term):
        return term.count - better.count < 2
    return term.count == 1 and term.holds(better)


def _evidence(term: Term) -> str:
    times = {1: "once", 2: "twice"}.get(term.count, f"{term.count} times")
    if Place.TITLE in term.places:
        return "in the title" if term.count == 1 else f"{times}, and in the title"
    return f"{times}, and in a heading" if Place.HEADING in term.places else f"{times} in the text"
