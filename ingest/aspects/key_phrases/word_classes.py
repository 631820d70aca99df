"""The class of an English word, as far as its ending and its other forms in the language tell."""

import re
from enum import Enum, auto
from functools import cache, lru_cache

from ingest.aspects import cues
from ingest.aspects.heading_phrases import is_adjective
from ingest.aspects.key_phrases.frequencies import table
from ingest.aspects.words import is_stop

_CONTRACTION = re.compile(r"'(?:t|ll|ve|re|d|m)$")
# A quantity, a hash, a name in a program, or that of a file or a host.
_NO_TERM = re.compile(
    r"\d+(?:[.-]|[a-z]{2,}$|x$|k$|m$)|.*_|.*\d{4}|(?:.*?\d+[a-z]){2}|.{31}"
    r"|(?!.*\.(?:js|net|com|org|gov|edu|io|ai)$).*\w\w\.[a-z]"
)
_LEAST_PLURALS = 0.15


class WordClass(Enum):
    STOP = auto()
    """It is never part of a phrase."""
    MODIFIER = auto()
    """An adjective or a participle, which cannot end one."""
    VERB = auto()
    """It is a verb, unless its place shows a noun."""
    EITHER = auto()
    """It is a noun, unless its place shows a verb."""
    NOUN = auto()


@lru_cache(maxsize=65536)
def word_class(word: str) -> WordClass:
    """Of a word in lower case."""
    if is_stop(word) or word in _stop_words() or _CONTRACTION.search(word) or _NO_TERM.match(word):
        return WordClass.STOP
    if len(word) == 1 or _is_adverb(word):
        return WordClass.STOP
    last = word.rpartition("-")[2]
    if _is_modifier(last) or (last != word and last in ("like", "free", "wide", "specific")):
        return WordClass.MODIFIER
    if word.endswith("ing") and _stems(word, "ing"):
        return WordClass.EITHER
    plain = _singular(word)
    third_person, past, progressive = _forms(plain)
    # A noun is common in the singular and the plural, and a verb as a participle.
    as_verb = (
        2 * min(_count(past), 3 * _count(progressive)) / (_count(plain) + _count(third_person) or 1)
    )
    return WordClass.VERB if as_verb > 0.9 else WordClass.EITHER if as_verb else WordClass.NOUN


@lru_cache(maxsize=16384)
def is_inflected(word: str) -> bool:
    """Whether the language has other forms of it, as it has of "harbour" but not of "Oslo"."""
    forms = (*_forms(word), word + "ly", *_stems(word, "ing"), *_stems(word, "es"))
    return any(map(_count, forms)) or any(
        _count(stem) > _count(word) / 10 for stem in _stems(word, "s")
    )


@lru_cache(maxsize=16384)
def is_countable(word: str) -> bool:
    """Whether it is often a plural, as "vendor" is but "procurement" is not."""
    singular = _singular(word)
    plurals = _count(_forms(singular)[0])
    return plurals > (plurals + _count(singular)) * _LEAST_PLURALS


def _singular(word: str) -> str:
    return max(_stems(word, "s") + _stems(word, "es"), key=_count, default=word)


def _is_adverb(word: str) -> bool:
    if not word.endswith("ly") or cues.is_cue("nouns_like_adverbs", word):
        return False
    stem = word[:-2]
    return word.endswith("ally") or (
        len(stem) > 3 and any(map(_count, (stem, stem + "le", stem[:-1] + "y")))
    )


def _is_modifier(word: str) -> bool:
    if cues.is_cue("nouns_like_adjectives", word):
        return False
    if word.endswith("ed"):
        return not word.endswith("eed") and len(word) > 4
    adverb = max(map(_count, (word + "ly", word[:-1] + "ily", word + "ally")))
    if is_adjective(word):  # unless it has a plural, as "proposal" has
        return (_count(word) > 0 and _count(_forms(word)[0]) < _count(word) / 12) or word.endswith(
            ("ous", "ible", "able", "ical", "onal")
        )
    return adverb > _count(word) / 30 and adverb > _count(_forms(word)[0])


def _stems(word: str, ending: str) -> list[str]:
    """The known words from which this one may have been formed."""
    stem = word.removesuffix(ending)
    if stem == word or len(stem) < 3 or word.endswith("ss"):
        return []
    stems = {"s": [stem], "es": [stem[:-1] + "y"] if stem.endswith("i") else []}.get(
        ending, [stem, stem + "e", stem[:-1]]
    )
    return [each for each in stems if _count(each)]


def _forms(verb: str) -> tuple[str, str, str]:
    """Its regular forms in -s, -ed and -ing."""
    if re.search("[^aeiou]y$", verb):
        return verb[:-1] + "ies", verb[:-1] + "ied", verb + "ing"
    stem = verb + verb[-1] if _count(verb + verb[-1] + "ing") else verb.removesuffix("e")
    return (
        verb + ("es" if verb.endswith(("s", "x", "ch", "sh", "go")) else "s"),
        stem + "ed",
        stem + "ing",
    )


def _count(word: str) -> float:
    return 10**zipf if (zipf := table("en").get(word)) else 0.0


@cache
def _stop_words() -> frozenset[str]:
    verbs = cues.written("plain_verbs")
    return cues.written("prose_stop").union(verbs, *map(_forms, verbs))
