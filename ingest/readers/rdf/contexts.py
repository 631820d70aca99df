"""The remote JSON-LD contexts that are bundled, in contexts.toml."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

Context = dict[str, Any]

_TERM = re.compile(r'"([\w-]+)[":]')


def bundled_context(url: str, document: str) -> Context:
    """Empty if it is not bundled. Only the terms that the document uses, since each costs time."""
    context = next((terms for urls, terms in _contexts() if urls.fullmatch(url.strip())), {})
    return {term: context[term] for term in ("@vocab", *_words(document)) if term in context}


@lru_cache(maxsize=1)  # a document may name a context in each of its nodes
def _words(document: str) -> tuple[str, ...]:
    words = dict.fromkeys(_TERM.findall(document))
    return tuple(word for word in words if any(word in terms for _, terms in _contexts()))


@cache
def _contexts() -> list[tuple[re.Pattern[str], Context]]:
    tables = tomllib.loads(files("ingest.readers.rdf").joinpath("contexts.toml").read_text("utf-8"))
    return [(re.compile(table["urls"], re.IGNORECASE), _terms(table)) for table in tables.values()]


def _terms(table: dict[str, Any]) -> Context:
    typed = {
        term: {"@type": datatype}
        for datatype, terms in table["typed"].items()
        for term in terms.split()
    }
    return {"@vocab": table["vocabulary"], **table["terms"], **typed}
