"""An answer as rows of Python's own values."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from pyoxigraph import Literal, RdfFormat, Triple, parse

from hub.sparql.answers import Answer
from hub.sparql.formats import Wanted
from hub.sparql.rows import term_text
from hub.vocabulary import PREFIXES

Value = str | int | float | bool | None
Row = dict[str, Value]

AS_ROWS = Wanted("json", "ntriples")
"""The formats that `rows_in` reads."""

_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}
_INTEGERS = (
    *("integer", "long", "int", "short", "byte"),
    *("positiveInteger", "negativeInteger", "nonPositiveInteger", "nonNegativeInteger"),
    *("unsignedLong", "unsignedInt", "unsignedShort", "unsignedByte"),
)
_XSD = PREFIXES["xsd"]
# Dates stay text: Python has no value for a year or a month, and a day would be a guess.
_READERS: dict[str, Callable[[str], Value]] = {
    **{_XSD + name: int for name in _INTEGERS},
    **{_XSD + name: float for name in ("decimal", "double", "float")},
    _XSD + "boolean": _BOOLEANS.__getitem__,
}


class Rows(list[Row]):
    """A list of dicts that knows its columns even when it is empty."""

    def __init__(self, rows: Iterable[Row] = (), columns: Iterable[str] = ()) -> None:
        super().__init__(rows)
        self.columns = list(columns)


def rows_in(answer: Answer) -> Rows:
    if answer.format == AS_ROWS.graph:
        return _triples(answer.body)
    results = json.loads(answer.body)
    if "boolean" in results:
        return Rows([{"answer": results["boolean"]}], ["answer"])
    names, solutions = results["head"]["vars"], results["results"]["bindings"]
    return Rows(({name: _bound(row.get(name)) for name in names} for row in solutions), names)


def _triples(ntriples: bytes) -> Rows:
    names = ("subject", "predicate", "object")
    triples = (quad.triple for quad in parse(ntriples, RdfFormat.N_TRIPLES, lenient=True))
    return Rows((dict(zip(names, map(_term, triple), strict=True)) for triple in triples), names)


def _bound(term: dict[str, Any] | None) -> Value:
    return _value(term_text(term), term.get("datatype", "")) if term else None


def _term(term: Any) -> Value:
    if isinstance(term, Triple):
        return f"<<( {' '.join(str(_term(part)) for part in term)} )>>"
    return _value(term.value, term.datatype.value if isinstance(term, Literal) else "")


def _value(text: str, datatype: str) -> Value:
    if read := _READERS.get(datatype):
        with suppress(ValueError, KeyError):  # a source may call anything a number
            return read(text)
    return text
