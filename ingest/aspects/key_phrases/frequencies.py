"""How common a word is in its language.

The tables are Robyn Speer's wordfreq (CC BY-SA 4.0). They are read from the files in its package,
since importing it takes ten times as long as that.
"""

import gzip
from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import msgpack  # type: ignore[import-untyped]

_RARE = 3.0
"""The tables end at once in a million words. Rarer words make no better keywords."""


def zipf(words: Sequence[str], language: str) -> float:
    """The common logarithm of a term's count in a billion words, from 3 to 8.

    A compound is taken to be a tenth as common as its rarest word.
    """
    rarest = min(table(language).get(word.lower(), _RARE) for word in words)
    return max(_RARE, rarest - (len(words) > 1))


@cache
def table(language: str) -> dict[str, float]:
    path = distribution("wordfreq").locate_file(f"wordfreq/data/small_{language}.msgpack.gz")
    # After a header, the nth list has the words whose frequency is -n centibels.
    _, *bands = msgpack.unpackb(gzip.decompress(Path(str(path)).read_bytes()))
    return {word: 9 - n / 100 for n, words in enumerate(bands) for word in words}
