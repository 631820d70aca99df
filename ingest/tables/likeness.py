"""How much two cells look like values of one attribute, as 600mAh and 800mAh do."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from ingest.tables.grid import Cell, distinct

_MIDDLING = 0.65
_YEAR = r"(?:1[89]|20)\d\d"
_PERIOD = re.compile(
    rf"(?:fy ?|q[1-4] )?{_YEAR}(?: ?[-–/] ?(?:\d\d|{_YEAR}))?(?:年度?| ?q[1-4])?[*a-e]?"
    r"|(?:昭和|平成|令和)(?:元|\d+)年度?"
)
_NO_VALUE = re.compile(r"[-–—―‐ー.…*†‡#]*|n\.? ?/?a\.?")
_NUMBER = re.compile(r"[-+−–△▲]?\d[\d,.]*")
_TOKEN = re.compile(r"[a-z]+|[^\x00-\x7f]{1,2}|[^\w\s]")


@dataclass(frozen=True)
class Look:
    kind: Literal["nothing", "period", "number", "text"]
    tokens: frozenset[str]
    """What stands beside the numbers: units, signs, words."""
    length: int
    whole_digits: int = 0
    decimals: int = 0


@lru_cache(maxsize=8192)
def look(text: str) -> Look:
    folded = unicodedata.normalize("NFKC", text[:200]).casefold()
    if _NO_VALUE.fullmatch(folded):
        return Look("nothing", frozenset(), 0)
    rest = _NUMBER.sub(" ", folded)
    tokens = frozenset(_TOKEN.findall(rest))
    if _PERIOD.fullmatch(folded):
        return Look("period", tokens, len(folded))
    number = _NUMBER.search(folded)
    opens_with_number = number and not any(map(str.isalpha, folded[: number.start()]))
    if number and opens_with_number and sum(map(str.isalpha, rest)) <= 12:
        whole, _, decimals = number[0].partition(".")
        return Look("number", tokens, len(folded), sum(map(str.isdigit, whole)), len(decimals))
    return Look("text", tokens, len(folded))


def is_missing(text: str) -> bool:
    """Blank, or a mark for no value: a dash, n/a."""
    return len(text) < 8 and look(text).kind == "nothing"


def likeness(a: Look, b: Look) -> float:
    """From 0 to 1."""
    if a.kind != b.kind:
        return 0.0
    union = a.tokens | b.tokens
    shared = len(a.tokens & b.tokens) / len(union) if union else 1.0
    if a.kind == "number":
        magnitude = 1 / (1 + abs(a.whole_digits - b.whole_digits))
        return 0.2 + 0.45 * shared + 0.2 * magnitude + 0.15 * (a.decimals == b.decimals)
    return 0.3 + 0.4 * shared + 0.3 * min(a.length, b.length) / max(a.length, b.length)


def looks(cells: Sequence[Cell]) -> list[Look]:
    """The looks of the cells that hold a value."""
    return [seen for cell in distinct(cells) if (seen := look(cell.text)).kind != "nothing"]


def uniformity(lines: Sequence[Sequence[Cell]]) -> float:
    """The mean likeness of neighbours along some rows or columns; middling if there are none."""
    scores = [likeness(a, b) for line in lines for a, b in pairwise(looks(line))]
    return sum(scores) / len(scores) if scores else _MIDDLING


def share(cells: Sequence[Cell], kind: str) -> float:
    """The share of the values among some cells that are of one kind."""
    values = looks(cells)
    return sum(value.kind == kind for value in values) / len(values) if values else 0.0
