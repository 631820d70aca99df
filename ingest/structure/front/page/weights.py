"""What each sign counts for. `benchmarks/front_page.py` writes the table."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal

Role = Literal["title", "first author", "further author"]
Signs = Mapping[str, float]
"""How far each holds, from 0 to 1."""

TABLE = Path(__file__).with_name("weights.tsv")
PRIOR = "(prior)"
_REASONS = 3


def odds(role: Role, signs: Signs) -> float:
    """The logarithm of the odds that something with these signs has the role."""
    table = _weights()
    return table[role, PRIOR] + sum(table.get((role, s), 0) * value for s, value in signs.items())


def reasons(role: Role, signs: Signs) -> list[str]:
    """The signs that speak most for it."""
    table = _weights()
    shares = {sign: table.get((role, sign), 0) * value for sign, value in signs.items()}
    return sorted((s for s in shares if shares[s] > 0), key=lambda s: -shares[s])[:_REASONS]


@cache
def _weights() -> dict[tuple[str, str], float]:
    rows = (line.split("\t") for line in TABLE.read_text(encoding="utf-8").splitlines())
    return {(role, sign): float(weight) for role, sign, weight in rows}
