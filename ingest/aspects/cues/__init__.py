"""The cue words of every language, from the TOML files beside this one."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from itertools import pairwise

from ingest.aspects.keywords import keyword_key
from ingest.values.text import is_japanese


@cache
def written(name: str) -> frozenset[str]:
    """One list, as it is written."""
    entries = (entry for language in _languages() for entry in language.get(name, "").split())
    return frozenset(entry.replace("_", " ") for entry in entries)


def is_cue(name: str, text: str) -> bool:
    """Whether the text is on a list, in either number and whatever its case and spaces."""
    return keyword_key(text) in _keys(name)


def has_cue(name: str, text: str) -> bool:
    """Whether a word of the text, or a pair of words, is on a list."""
    if any(cue in text for cue in written(name) if is_japanese(cue)):
        return True
    words = re.findall(r"[a-z]+", text.lower())
    return any(is_cue(name, phrase) for phrase in (*words, *map(" ".join, pairwise(words))))


@cache
def _keys(name: str) -> frozenset[str]:
    return frozenset(map(keyword_key, written(name)))


@cache
def _languages() -> list[dict[str, str]]:
    paths = [path for path in files(__name__).iterdir() if path.name.endswith(".toml")]
    return [tomllib.loads(path.read_text("utf-8")) for path in paths]
