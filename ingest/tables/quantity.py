"""The number and the unit in a cell: 1.5V, $1,200, △747, 12 %, 3,000円."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from ingest.values.characters import LOWERED_DIGITS, RAISED_DIGITS, RAISED_LETTERS

_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩]|USD|EUR|GBP|JPY)"
_MINUS = "-−–△▲"
_QUANTITY = re.compile(
    rf"""
    (?:(?:approx\.|about|ca\.|[~≈約])\ ?)?
    (?P<sign>[+{re.escape(_MINUS)}])?\ ?
    (?P<currency>{_CURRENCY})?\ ?
    (?P<late_sign>[-−])?
    (?P<digits>\d{{1,3}}(?:[ ,.']\d{{3}})+(?:[.,]\d+)?|\d+(?:[.,]\d+)?|\.\d+)
    (?P<exponent>[eE][-+]?\d{{1,2}})?\ ?
    (?P<unit>(?:[^\W\d_]|[%‰°€£¥$])(?:[^\W\d_]|[/·°%]){{0,11}}(?:(?<=[ms])[23])?)?
    \ ?[*†‡]*
    """,
    re.VERBOSE,
)
_POINT_NUMBER = re.compile(r"(?:[1-9]\d{0,2}(?:[ ,']\d{3})+|0|[1-9]\d*)?(?:\.\d+)?")
_DECIMAL_COMMA = re.compile(r"\D{0,4}(?:0,\d+|\d[\d. ]*,(?:\d{1,2}|\d{4,}))\D{0,12}")
# A note's mark, a power or a base. NFKC would make 10³ into 103, and ¹412 into 1412.
_SHIFTED = re.compile(rf"(?:^|[\d\W])[{RAISED_DIGITS}{LOWERED_DIGITS}]|[{RAISED_LETTERS}]")
_SWAP_MARKS = str.maketrans(".,", ",.")
_NOT_UNITS = {"st", "nd", "rd", "th"}
_LONGEST = 48


@dataclass(frozen=True)
class Quantity:
    number: Decimal
    unit: str = ""


def writes_decimal_commas(texts: Sequence[str]) -> bool:
    """Whether more cells can only be read with a comma for the point (1,5) than the reverse."""
    short = [text for text in texts if len(text) <= _LONGEST]
    commas = sum(bool(_DECIMAL_COMMA.fullmatch(text)) for text in short if "," in text)
    swapped = (text.translate(_SWAP_MARKS) for text in short if commas)
    return commas > sum(bool(_DECIMAL_COMMA.fullmatch(text)) for text in swapped)


def parse_quantity(text: str, *, decimal_comma: bool = False) -> Quantity | None:
    """None unless the whole text is one quantity: a range, a bound or a code such as 007 is not."""
    if len(text) > _LONGEST or not (match := _QUANTITY.fullmatch(_folded(text))):
        return None
    digits = match["digits"].translate(_SWAP_MARKS) if decimal_comma else match["digits"]
    unit = match["unit"] or ""
    if not _POINT_NUMBER.fullmatch(digits) or unit in _NOT_UNITS:
        return None
    number = Decimal(re.sub("[ ,']", "", digits) + (match["exponent"] or ""))
    negative = match["late_sign"] or (match["sign"] and match["sign"] in _MINUS)
    return Quantity(-number if negative else number, f"{match['currency'] or ''} {unit}".strip())


def _folded(text: str) -> str:
    return "" if _SHIFTED.search(text) else unicodedata.normalize("NFKC", text)
