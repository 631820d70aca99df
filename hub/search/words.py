"""What is typed in the search box. Anything is valid: words, "phrases", -words and field:word."""

import re
from typing import NamedTuple

from hub.catalog.records.fields import FIELDS
from hub.search.schema import analyzer, normal
from ingest.values.identifiers import clean_identifier

_NAMES = {name: field.name for field in FIELDS for name in (field.name, field.singular)}
_CLAUSE = re.compile(
    rf"""(-?)(?:({"|".join(_NAMES)}):(?=\S))?(?:["“”「]([^"“”」]*)["“”」]?|([^\s"“”「、。,]+))"""
)


class Clause(NamedTuple):
    terms: tuple[str, ...]
    """They must stand together, in this order."""
    excluded: bool
    field: str | None
    """The only one to look in."""
    identifier: tuple[str, ...]
    """The terms under which records have it, if it is an identifier in any of its spellings."""


def clauses(words: str) -> list[Clause]:
    found = (
        Clause(_terms(text), bool(minus), _NAMES.get(name), _terms(clean_identifier(text) or ""))
        for minus, name, phrase, word in _CLAUSE.findall(normal(words))
        for text in [phrase or word]
    )
    return list(dict.fromkeys(clause for clause in found if clause.terms))


def _terms(text: str) -> tuple[str, ...]:
    return tuple(analyzer().analyze(text))
