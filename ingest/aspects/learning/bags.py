"""A text as counts: of its terms, and of the keywords that it names.

No dictionary is used, since one takes longer to load than a document to judge.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ingest.aspects import cues
from ingest.aspects.keywords import keyword_key
from ingest.aspects.learning.examples import LONGEST_TEXT, Text

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]

_OPENING = 100
_TITLE_WEIGHT = 3
_HAN, _HIRAGANA, _KATAKANA = "一-鿿々", "ぁ-ゖ", "ァ-ヺー"
_WORD = re.compile(
    rf"[^\W_{_HAN}{_HIRAGANA}{_KATAKANA}]+(?:\+\+|#)?|[{_KATAKANA}]+|[{_HAN}]+|[{_HIRAGANA}]+"
)
_UNSPACED = re.compile(f"[{_HAN}]|(?P<kana>[{_HIRAGANA}])")
_URL = re.compile(r"https?://[!-~]+")


class Mention(NamedTuple):
    """How often a text names a keyword."""

    in_title: int
    in_opening: int
    in_body: int


class Bag(NamedTuple):
    terms: Integers
    """Their hashes, in order. A model thus holds no word of its examples."""
    counts: Integers


class Mentions(NamedTuple):
    of: dict[int, Mention]
    """By the keyword's number."""
    words: int
    """The length of the text."""


class Words(NamedTuple):
    title: list[str]
    body: list[str]

    @classmethod
    def of(cls, text: Text) -> Self:
        return cls(_words(text.title), _words(text.body))

    def bag(self) -> Bag:
        hashes = chain.from_iterable(map(_hashes, self.title * _TITLE_WEIGHT + self.body))
        terms, counts = np.unique(np.fromiter(hashes, np.uint32), return_counts=True)
        return Bag(terms, counts.astype(np.uint16))

    def by_term(self) -> dict[int, str]:
        """The first word that has each term."""
        words = dict.fromkeys(self.title + self.body)
        return {term: word for word in reversed(words) for term in _hashes(word)}


class Names:
    """Finds where a text names keywords."""

    def __init__(self, keys: Sequence[str]) -> None:
        # The key of Node.js has lost its last letter, which the word "js" keeps.
        self._numbers = {f"{key}s": number for number, key in enumerate(keys) if len(key) > 3}
        self._numbers |= {key: number for number, key in enumerate(keys)}
        self._beginnings = {key[: end + 1] for key in self._numbers for end in range(len(key))}

    def mentions(self, words: Words) -> Mentions:
        title, opening, body = map(self._named_in, (words.title, words.body[:_OPENING], words.body))
        found = {k: Mention(title[k], opening[k], body[k]) for k in {*title, *body}}
        return Mentions(found, len(words.body))

    def _named_in(self, words: list[str]) -> Counter[int]:
        """A key has no spaces, so "GitHub Actions" names the tag githubactions."""
        pieces = list(chain.from_iterable(map(_pieces, words)))
        found = Counter[int]()
        for start in [n for n, piece in enumerate(pieces) if piece in self._beginnings]:
            name = ""
            for place in range(start, len(pieces)):
                if (name := name + pieces[place]) not in self._beginnings:
                    break
                if name in self._numbers:
                    found[self._numbers[name]] += 1
        return found


def _words(text: str) -> list[str]:
    return _WORD.findall(_URL.sub(" ", unicodedata.normalize("NFKC", text[:LONGEST_TEXT])))


@lru_cache(maxsize=1 << 17)
def _pieces(word: str) -> tuple[str, ...]:
    """A name may begin and end wherever one of these does."""
    return tuple(word) if _UNSPACED.match(word) else (keyword_key(word),)


@lru_cache(maxsize=1 << 17)
def _hashes(word: str) -> tuple[int, ...]:
    """Kanji count in pairs. Hiragana are mostly grammar."""
    if unspaced := _UNSPACED.match(word):
        terms = [] if unspaced["kana"] else [word[n : n + 2] for n in range(len(word) - 1 or 1)]
    else:
        terms = (
            [] if word.isdigit() or word.lower() in cues.written("stop") else [keyword_key(word)]
        )
    return tuple(crc32(term.encode()) for term in terms)
