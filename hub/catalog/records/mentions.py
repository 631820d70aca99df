"""Which documents a source speaks of.

Each is noted as `?node mh:address "…"` in the source's inferred graph. That is how a record finds
its sources, and a changed source its records, without a scan.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from pyoxigraph import Literal, NamedNode

from hub.catalog import alignment
from hub.catalog.terms import BLANK, Statement
from hub.vocabulary import HUB_IRI, MH, RDF
from ingest.urls import absolute, address_of, is_web, without_fragment
from ingest.values.text import text_key

_TITLES = frozenset({*alignment.TITLES, *alignment.WEAK_TITLES})
_DESCRIBING = frozenset(
    {
        *alignment.TITLES,
        *alignment.CREATORS,
        *alignment.DATES,
        *alignment.WEAK_DATES,
        *alignment.SUMMARIES,
    }
)
NOTED = _DESCRIBING | _TITLES | alignment.NAMING | {RDF.type, *alignment.LOCATIONS}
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
    """Watches the triples of one graph go by. It remembers no work that has a plain URL."""

    def __init__(self, source: str, *, is_page: bool = False) -> None:
        self._source = source
        self._is_page = is_page
        self._previous: NamedNode | None = None
        self._held: set[NamedNode] = set()
        self._locations: dict[NamedNode, tuple[int, str]] = {}
        self._titles: dict[NamedNode, str] = {}
        self._creators: set[NamedNode] = set()
        self._named: set[NamedNode] = set()

    def note(self, node: NamedNode, predicate: NamedNode, value: Any) -> Statement | None:
        iri = node.value
        may_stand_for = iri.startswith(BLANK) or "#" in iri
        if may_stand_for:
            self._note_whereabouts(node, predicate, value)
        if predicate in alignment.NAMING and not iri.startswith(HUB_IRI):
            self._named.add(node)
        elif predicate in alignment.CREATORS and isinstance(value, NamedNode):
            self._creators.add(value)
        if node == self._previous or not (predicate in _DESCRIBING or _is_work(predicate, value)):
            return None
        self._previous = node
        if self._is_page or may_stand_for:
            self._held.add(node)
            return None
        return mention(node)

    def rest(self, stands_for: Mapping[NamedNode, str]) -> Iterator[Statement]:
        """What could only be told once every triple had been seen."""
        stands_for = {**dict(self._located()), **stands_for}
        for node in self._held:
            if (url := stands_for.get(node, node.value)) != node.value:
                yield node, MH.standsFor, NamedNode(url)
            yield node, MH.address, Literal(address_of(url))
        for creator in self._creators - self._named:
            if not creator.value.startswith(HUB_IRI):
                yield NamedNode(self._source), MH.needsNameOf, creator

    def _note_whereabouts(self, node: NamedNode, predicate: NamedNode, value: Any) -> None:
        if predicate in _TITLES and isinstance(value, Literal):
            self._titles[node] = min(value.value, self._titles.get(node, value.value))
        elif predicate in alignment.LOCATIONS and (url := location(value, self._source)):
            iri = node.value
            if iri.startswith(BLANK) or address_of(url) == address_of(without_fragment(iri)):
                place = alignment.LOCATIONS[predicate], url
                self._locations[node] = min(place, self._locations.get(node, place))

    def _located(self) -> Iterator[tuple[NamedNode, str]]:
        """Works of several titles that give one URL are listed there: none of them is that page."""
        titles: dict[str, set[str]] = defaultdict(set)
        for node, (_, url) in self._locations.items():
            if node in self._held and node in self._titles:
                titles[url].add(text_key(self._titles[node]))
        return ((node, url) for node, (_, url) in self._locations.items() if len(titles[url]) < 2)


def _is_work(predicate: NamedNode, value: Any) -> bool:
    return predicate == RDF.type and value in alignment.WORKS
