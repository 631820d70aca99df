"""Whether a header names an attribute (Weight, 容量, Price ($)) rather than an item."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from ingest.tables.grid import Cell, distinct
from ingest.values.cues import read_list

_UNIT_IN_BRACKETS = re.compile(r"[(\[] ?(?:in |単位: ?)?([^()\[\]]{1,16}?) ?[)\]]\W{0,2}$")
_PREFIXED = r"[pnμmcdhkKMGT]?"


@cache
def _words(name: str) -> str:
    """A list of cue words as one alternation."""
    lines = read_list(Path(__file__).parent / "cues" / f"{name}.txt")
    words = (word for line in lines for word in line.split())
    return "|".join(map(re.escape, words))


@cache
def _cue(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{_words(name)})s?(?![a-z])")


@cache
def _unit() -> re.Pattern[str]:
    unit = rf"(?:{_PREFIXED}|[千万億]|百万)(?:{_words('units')})[23]?"
    return re.compile(rf"{unit}(?:[/·]{unit})?")


def unit_of(header: str) -> str:
    """The unit that a header gives for its values: mAh for `Capacity (mAh)`."""
    match = _UNIT_IN_BRACKETS.search(unicodedata.normalize("NFKC", header))
    return match[1] if match and is_unit(match[1]) else ""


def is_unit(text: str) -> bool:
    return bool(_unit().fullmatch(text))


def names_attributes(headers: Sequence[Cell]) -> float:
    """The share of some headers that have a unit or a word for a measure or property."""
    texts = [cell.text for cell in distinct(headers)]
    named = sum(
        bool(unit_of(text) or (len(text) > 1 and is_unit(text)) or _has_cue("attributes", text))
        for text in texts
    )
    return named / len(texts) if texts else 0.0


def heads_attributes(corner: str) -> bool:
    """Whether a corner says that attributes stand under it: Feature, Parameter, 項目."""
    return _has_cue("attribute-heads", corner)


def heads_units(header: str) -> bool:
    return header.casefold() in ("unit", "units", "単位")


def without_unit(header: str) -> str:
    header = unicodedata.normalize("NFKC", header)
    return _UNIT_IN_BRACKETS.sub("", header) if unit_of(header) else header


def _has_cue(name: str, text: str) -> bool:
    return len(text) <= 60 and bool(_cue(name).search(text.casefold()))
