"""What is typed in the search box. Anything is valid: words, "phrases", and -words to leave out."""

import re
from typing import NamedTuple

from hub.search.schema import analyzer, normal

_CLAUSE = re.compile(r"""(-?)(?:["“”「]([^"“”」]*)["“”」]?|([^\s"“”「、。,]+))""")


class Clause(NamedTuple):
    terms: tuple[str, ...]
    """They must stand together, in this order."""
    excluded: bool


def clauses(words: str) -> list[Clause]:
    found = (
        Clause(tuple(analyzer().analyze(phrase or word)), bool(minus))
        for minus, phrase, word in _CLAUSE.findall(normal(words))
    )
    return list(dict.fromkeys(clause for clause in found if clause.terms))
