"""The texts in a declared value, which may be a literal, a thing with a name, or a list of them."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode, Store

from hub.catalog.graphs import Properties, inferred_graph, is_written_by_hub, properties, values
from hub.catalog.order import in_order
from hub.catalog.records import alignment
from hub.catalog.records.classes import Kind, is_role, kind_of
from hub.vocabulary import HUB_IRI, MH, RDF
from ingest.urls import site_of
from ingest.values.names import full_name

Value = NamedNode | Literal

_MEMBER = re.compile(re.escape(RDF[""].value) + r"_(\d{1,9})")


class Text(NamedTuple):
    text: str
    language: str = ""


class DeclaredGraph:
    """What one source declares."""

    def __init__(self, store: Store, source: str) -> None:
        self._store, self._source = store, source

    def follow(self, node: NamedNode, said: Properties, path: alignment.Path) -> list[Value]:
        """The values at the end of a path, in the source's order. `said` is of the node."""
        if not path:
            return [node]
        found = said.get(path[0], [])
        if len(found) > 1:
            noted = values(self._store, node, MH.valueOrder, inferred_graph(self._source))
            found = in_order(found, path[0], noted)
        if len(path) == 1:
            ends = said.get(end, []) if (end := alignment.RANGE_ENDS.get(path[0])) else []
            return [_range(start, ends) for start in found] if ends else found
        inner = (value for value in found if isinstance(value, NamedNode))
        return [
            end for value in inner for end in self.follow(value, self._properties(value), path[1:])
        ]

    def texts(self, value: Value, *, may_borrow: bool) -> Iterator[Text]:
        """`may_borrow` lets another source name a creator; mh:needsNameOf keeps track of that."""
        waiting, seen = [value], set()
        while waiting:
            node = waiting.pop()
            if isinstance(node, Literal):
                yield Text(node.value, (node.language or "").partition("-")[0])
            elif node not in seen:
                seen.add(node)
                said = self._properties(node)
                borrows = may_borrow and node == value and not node.value.startswith(HUB_IRI)
                if members := self._members(node, said):
                    waiting += reversed(members)
                elif borrows and alignment.NAMING.isdisjoint(said):
                    yield from map(Text, self._borrowed_name(node))
                elif kind_of(said.get(RDF.type, ())) not in (Kind.SITE, Kind.WEB_PAGE):
                    yield from map(Text, _name(said))

    def _properties(self, node: NamedNode) -> Properties:
        return properties(self._store, node, NamedNode(self._source))

    def _members(self, node: NamedNode, said: Properties) -> list[Value]:
        """Those of a list or a sequence, or whoever has a role."""
        numbered = sorted((int(m[1]), p) for p in said if (m := _MEMBER.fullmatch(p.value)))
        inner = [RDF.first, RDF.rest, *(predicate for _, predicate in numbered)]
        inner += alignment.CREATORS if is_role(said.get(RDF.type, ())) else ()
        return [member for p in inner if p in said for member in self.follow(node, said, (p,))]

    def _borrowed_name(self, person: NamedNode) -> list[str]:
        """From the person's own site or the work's, if they give one: not from just anyone."""
        graphs = {
            quad.graph_name
            for quad in self._store.quads_for_pattern(person, None, None)
            if quad.predicate in alignment.NAMING
            and isinstance(quad.graph_name, NamedNode)
            and not is_written_by_hub(quad.graph_name.value)
        }
        own_sites = {site_of(self._source), site_of(person.value) or site_of(self._source)}
        names = [
            (site_of(graph.value) not in own_sites, name)
            for graph in graphs
            for name in _name(properties(self._store, person, graph))
        ]
        return [name for _, name in sorted(names)[:1]]


def _range(start: Value, ends: list[Value]) -> Literal:
    return Literal("-".join(dict.fromkeys([start.value, min(end.value for end in ends)])))


def _name(said: Properties) -> list[str]:
    """One, or none. A title comes last, since that of a person is "Dr"."""
    whole, given, family = (
        _best(said, order)
        for order in (alignment.NAMES, alignment.GIVEN_NAMES, alignment.FAMILY_NAMES)
    )
    name = whole or full_name(given, family) or _best(said, alignment.TITLES)
    return [name] if name else []


def _best(said: Properties, order: Mapping[NamedNode, int]) -> str:
    names = [
        (order[predicate], value.value)
        for predicate in said.keys() & order.keys()
        for value in said[predicate]
        if isinstance(value, Literal) and value.value.strip()
    ]
    return min(names)[1] if names else ""
