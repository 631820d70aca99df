"""The cue words of every language, from the TOML files beside this one."""

import tomllib
from functools import cache
from importlib.resources import files

from ingest.aspects.keywords import keyword_key


@cache
def written(name: str) -> frozenset[str]:
    """One list, as it is written."""
    entries = (entry for language in _languages() for entry in language.get(name, "").split())
    return frozenset(entry.replace("_", " ") for entry in entries)


def is_cue(name: str, text: str) -> bool:
    """Whether the text is on a list, in either number and whatever its case and spaces."""
    return keyword_key(text) in _keys(name)


@cache
def _keys(name: str) -> frozenset[str]:
    return frozenset(map(keyword_key, written(name)))


@cache
def _languages() -> list[dict[str, str]]:
    paths = [path for path in files(__name__).iterdir() if path.name.endswith(".toml")]
    return [tomllib.loads(path.read_text("utf-8")) for path in paths]
