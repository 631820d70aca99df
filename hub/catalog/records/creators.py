"""The names in a declared creator, which may be a text, a person, or a list of either."""

import re
from collections.abc import Iterator, Mapping

from pyoxigraph import Literal, NamedNode, Store

from hub.catalog import alignment
from hub.catalog.graphs import Properties, is_written_by_hub, properties
from hub.vocabulary import HUB_IRI, RDF
from ingest.urls import site_of

_MEMBER = re.compile(re.escape(RDF[""].value) + r"_\d+")


def creator_names(store: Store, creator: NamedNode | Literal, source: str) -> Iterator[str]:
    waiting, seen = [creator], set()
    while waiting:
        node = waiting.pop()
        if isinstance(node, Literal):
            yield node.value
        elif node not in seen:
            seen.add(node)
            said = properties(store, node, NamedNode(source))
            # Another source may name the person; mh:needsNameOf keeps track of that.
            may_borrow = node == creator and not node.value.startswith(HUB_IRI)
            if may_borrow and alignment.NAMING.isdisjoint(said):
                name = _borrowed_name(store, node, source)
            else:
                name = _name(said)
            if name:
                yield name
            else:
                waiting += _members(said)


def _borrowed_name(store: Store, person: NamedNode, source: str) -> str | None:
    """From the person's own site or the work's, if they give one: not from whoever comes first."""
    graphs = {
        quad.graph_name
        for quad in store.quads_for_pattern(person, None, None)
        if quad.predicate in alignment.NAMING
        and isinstance(quad.graph_name, NamedNode)
        and not is_written_by_hub(quad.graph_name.value)
    }
    own_sites = {site_of(source), site_of(person.value) or site_of(source)}
    names = [
        (site_of(graph.value) not in own_sites, name)
        for graph in graphs
        if (name := _name(properties(store, person, graph)))
    ]
    return min(names)[1] if names else None


def _members(said: Properties) -> list[NamedNode | Literal]:
    return [
        member
        for predicate, members in said.items()
        if predicate in (RDF.first, RDF.rest) or _MEMBER.fullmatch(predicate.value)
        for member in members
    ]


def _name(said: Properties) -> str | None:
    if whole := _best(said, alignment.NAMES):
        return whole
    given, family = _best(said, alignment.GIVEN_NAMES), _best(said, alignment.FAMILY_NAMES)
    parts = [family, given] if family and family[0] >= "\u3040" else [given, family]
    return " ".join(filter(None, parts)) or None


def _best(said: Properties, order: Mapping[NamedNode, int]) -> str | None:
    names = [
        (order[predicate], value.value)
        for predicate in said.keys() & order.keys()
        for value in said[predicate]
        if isinstance(value, Literal) and value.value.strip()
    ]
    return min(names)[1] if names else None
