"""Which documents a source speaks of.

Each is noted as `?node mh:address "…"` in the source's inferred graph. That is how a record finds
its sources, and a changed source its records, without a scan.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from pyoxigraph import Literal, NamedNode

from hub.catalog import alignment
from hub.catalog.blanks import BLANK
from hub.catalog.terms import Statement
from hub.vocabulary import HUB_IRI, MH, RDF
from ingest.urls import absolute, address_of, is_web

_DESCRIBING = frozenset(
    {
        *alignment.TITLES,
        *alignment.CREATORS,
        *alignment.DATES,
        *alignment.WEAK_DATES,
        *alignment.SUMMARIES,
    }
)
NOTED = _DESCRIBING | alignment.NAMING | {RDF.type, *alignment.LOCATIONS}
"""Only triples with these predicates need be shown to `Mentions.note`."""


def mention(node: NamedNode) -> Statement:
    return node, MH.address, Literal(address_of(node.value))


def location(value: Any, source: str) -> str | None:
    """The web address in a property's value, which publishers often write as text."""
    if isinstance(value, Literal):
        url = absolute(value.value, source) if value.value.startswith(("http", "/")) else None
    else:
        url = value.value if isinstance(value, NamedNode) else None
    return url if url and is_web(url) else None


class Mentions:
    """Watches the triples of one graph go by. It remembers no node that has a URL of its own."""

    def __init__(self, source: str, *, is_page: bool = False) -> None:
        self._source = source
        self._is_page = is_page
        self._previous: NamedNode | None = None
        self._held: set[NamedNode] = set()
        self._locations: dict[NamedNode, tuple[int, str]] = {}
        self._creators: set[NamedNode] = set()
        self._named: set[NamedNode] = set()

    def note(self, node: NamedNode, predicate: NamedNode, value: Any) -> Statement | None:
        if predicate in alignment.NAMING:
            if not node.value.startswith(HUB_IRI):
                self._named.add(node)
            return None
        if predicate in alignment.LOCATIONS:
            if node.value.startswith(BLANK) and (url := location(value, self._source)):
                place = (alignment.LOCATIONS[predicate], url)
                self._locations[node] = min(place, self._locations.get(node, place))
            return None
        if predicate in alignment.CREATORS and isinstance(value, NamedNode):
            self._creators.add(value)
        if node == self._previous or (predicate == RDF.type and value not in alignment.WORKS):
            return None
        self._previous = node
        if self._is_page or node.value.startswith(BLANK):
            self._held.add(node)  # it may turn out to stand for another
            return None
        return mention(node)

    def rest(self, stands_for: Mapping[NamedNode, str]) -> Iterator[Statement]:
        """What could only be told once every triple had been seen."""
        for node in self._held:
            place = self._locations.get(node)
            url = stands_for.get(node) or (place and place[1])
            if url and url != node.value:
                yield node, MH.standsFor, NamedNode(url)
            yield node, MH.address, Literal(address_of(url or node.value))
        for creator in self._creators - self._named:
            if not creator.value.startswith(HUB_IRI):
                yield NamedNode(self._source), MH.needsNameOf, creator
