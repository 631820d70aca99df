"""Blank nodes as IRIs, made from their source's URL and their order of appearance."""

from collections.abc import Iterable, Iterator
from typing import Any

from pyoxigraph import BlankNode, NamedNode, Quad, Triple

from hub.catalog.terms import blank_prefix


class BlankNames:
    def __init__(self, source: str) -> None:
        self.prefix = blank_prefix(source)
        self._count = 0
        self._numbers: dict[str, int] = {}

    def new_scope(self) -> None:
        """From here on, a label that was seen before means another node."""
        self._numbers.clear()

    def named(self, term: Any) -> Any:
        """The same term with no blank node in it."""
        if type(term) is BlankNode:
            if (number := self._numbers.get(term.value)) is None:
                number = self._numbers[term.value] = self._count = self._count + 1
            return NamedNode(f"{self.prefix}{number}")
        if type(term) is Triple:
            return Triple(self.named(term.subject), term.predicate, self.named(term.object))
        return term


def as_declared(source: str, quads: Iterable[Quad]) -> Iterator[Triple]:
    """A source's triples with its blank nodes blank again."""
    prefix = blank_prefix(source)

    def blank(term: Any) -> Any:
        if type(term) is NamedNode and term.value.startswith(prefix):
            number = term.value.removeprefix(prefix)
            return BlankNode(f"b{number}") if number.isascii() and number.isdigit() else term
        if type(term) is Triple:
            return Triple(blank(term.subject), term.predicate, blank(term.object))
        return term

    return (blank(quad.triple) for quad in quads)
