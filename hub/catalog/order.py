"""The order of a property's values, which a source has and RDF does not keep.

It is noted as `?node mh:valueOrder "…"`, for every property, so that any later alignment finds it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar
from zlib import crc32

from pyoxigraph import Literal, NamedNode

from hub.catalog.terms import Statement
from hub.vocabulary import MH, RDF

_Value = TypeVar("_Value")

_OPEN_NODES = 10_000
"""A node's statements stand close together, so only the latest nodes are kept in memory."""
_MOST_VALUES = 10_000
_TYPE = str(RDF.type)


class OrderWatcher:
    """Watches the triples of one graph go by, as N-Triples."""

    def __init__(self) -> None:
        self._open: dict[str, list[str]] = {}

    def note(self, triple: str) -> list[Statement]:
        node, _, rest = triple.partition(" ")
        said = self._open[node] = self._open.pop(node, [])
        said.append(rest)
        if len(self._open) < 2 * _OPEN_NODES:
            return []
        return list(self._closed(list(self._open)[:_OPEN_NODES]))

    def rest(self) -> Iterator[Statement]:
        return self._closed(list(self._open))

    def _closed(self, nodes: list[str]) -> Iterator[Statement]:
        for node in nodes:
            yield from noted_order(node[1:-1], self._open.pop(node))


def order_of(node: NamedNode, predicate: NamedNode, values: Iterable[object]) -> list[Statement]:
    return noted_order(node.value, [f"{predicate} {value}" for value in values])


def in_order(values: Sequence[_Value], predicate: NamedNode, noted: Iterable[str]) -> list[_Value]:
    """Values that the notes do not name come last, by their text."""
    if len(values) < 2:
        return list(values)
    marks = " ".join(sorted(noted)).split()
    places = {mark: place for place, mark in enumerate(marks)}
    return sorted(values, key=lambda v: (places.get(_mark(f"{predicate} {v}"), len(marks)), str(v)))


def noted_order(node: str, said: Sequence[str]) -> list[Statement]:
    """`said` has the node's properties with their values, as N-Triples writes them."""
    by_property: dict[str, dict[str, None]] = defaultdict(dict)
    for each in said:
        by_property[each.partition(" ")[0]][each] = None
    marks = [
        _mark(each)
        for predicate, values in sorted(by_property.items())
        if 1 < len(values) <= _MOST_VALUES and predicate != _TYPE
        for each in values
    ]
    return [(NamedNode(node), MH.valueOrder, Literal(" ".join(marks)))] if marks else []


def _mark(property_and_value: str) -> str:
    return f"{crc32(property_and_value.encode()):08x}"
