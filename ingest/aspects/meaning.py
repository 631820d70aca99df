"""What keywords mean, so that "storage" is near "databases" though they share no letter.

The word vectors are WordLlama's, read from the files in its package. Nothing is downloaded.
"""

from functools import cache, lru_cache
from importlib.metadata import distribution

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import CompiledTokenizer, Tokenizer

from ingest.aspects.opinion import Weights

Vector = NDArray[np.float32]

_DIMENSIONS = 256
_LAST_LATIN_LETTER = "\u024f"


def meaning_of(keywords: Weights) -> Vector:
    """A unit vector; or zero if no keyword is in Latin letters, the only ones the vectors know."""
    total = np.zeros(_DIMENSIONS, np.float32)
    for keyword, weight in keywords.items():
        if max(keyword) <= _LAST_LATIN_LETTER:
            total += weight * _phrase(keyword)
    return _unit(total)


@lru_cache(maxsize=32768)
def _phrase(phrase: str) -> Vector:
    tokenizer, vectors = _model()
    tokens = tokenizer.encode(phrase, add_special_tokens=False).ids
    return _unit(vectors[tokens].sum(axis=0, dtype=np.float32))


def _unit(vector: Vector) -> Vector:
    return vector / (float(np.linalg.norm(vector)) or 1)


@cache
def _model() -> tuple[CompiledTokenizer, NDArray[np.float16]]:
    locate = distribution("wordllama").locate_file
    tokens = locate("wordllama/tokenizers/l2_supercat_tokenizer_config.json")
    (vectors,) = load_file(str(locate("wordllama/weights/l2_supercat_256.safetensors"))).values()
    return Tokenizer.from_file(str(tokens)).compile(), vectors
