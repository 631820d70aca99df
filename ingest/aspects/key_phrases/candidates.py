"""The terms that could be key phrases: whole ones, which say something and are not in passing."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from ingest.aspects import cues
from ingest.aspects.heading_phrases import MAX_CHARACTERS
from ingest.aspects.key_phrases.frequencies import table, zipf
from ingest.aspects.key_phrases.passages import Place
from ingest.aspects.key_phrases.terms import Term
from ingest.aspects.key_phrases.word_classes import WordClass, word_class
from ingest.values.text import is_japanese

_UNCOMMON = 4.2
_NAME_LIKE = 3.8
_HIRAGANA = re.compile("[ぁ-ゖ]+")
_BOUND = 0.7
"""A term that has this share of its uses within one longer term is a fragment of that."""


def candidates(terms: Mapping[str, Term], language: str) -> Iterator[Term]:
    for term in terms.values():
        stands_out = (
            len(term.places) > 1
            or term.places[0] is Place.TITLE
            or term.named
            or zipf(term.words, language) < _UNCOMMON
        )
        if stands_out and _is_whole(term, language) and _is_telling(term, language):
            yield term


def _is_whole(term: Term, language: str) -> bool:
    if not term.whole and (language == "ja" or not term.last):
        return False
    is_bound = term.within >= term.count * _BOUND
    return not is_bound or term.whole > 1 or term.whole == term.within


def _is_telling(term: Term, language: str) -> bool:
    text, last = term.text, term.words[-1]
    if len(text) > MAX_CHARACTERS or (len(term.words) == 1 and _is_plain(text)):
        return False
    if is_japanese(last):
        # A word in hiragana is a reading or a particle, unless it is a well-known noun.
        is_reading = _HIRAGANA.fullmatch(text) and (len(text) < 3 or text not in table("ja"))
        return len(text) > 1 and not last.endswith("的") and not is_reading
    kind = word_class(last.lower())
    if len(term.words) > 1:
        return term.is_name or kind is not WordClass.MODIFIER
    if kind is WordClass.MODIFIER:  # only a rare word can be a name and look like an adjective
        return term.is_name and "-" not in text and zipf(term.words, "en") < _NAME_LIKE
    return term.count > 1 or term.places[0] is Place.TITLE or not text.endswith("ing")


@lru_cache(maxsize=16384)
def _is_plain(word: str) -> bool:
    lists = ("plain_nouns", "vague", "generic_start", "generic_end")
    return any(cues.is_cue(name, word) for name in lists)
