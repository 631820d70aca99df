"""What each source says about the document at one address."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode, Store

from hub.catalog import alignment
from hub.catalog.graphs import CORRECTIONS, Properties, least, properties, source_of
from hub.catalog.sources import Source, source_from
from hub.vocabulary import DS, MH, RDF
from ingest.urls import address_of


class Description(NamedTuple):
    node: NamedNode
    source: Source | None
    """None for a user's correction."""
    graph: NamedNode
    """The graph of `inferred`."""
    inferred: Properties
    declared: Properties
    may_be_a_link: bool = False
    """Whether its source is a link collection."""

    @property
    def spelling(self) -> str:
        return least(self.inferred, MH.standsFor) or self.node.value

    @property
    def is_the_source(self) -> bool:
        """Whether the document is the very file or page that was read."""
        return MH.readAs in self.inferred and bool(self.source and self.source.origin != "store")

    @property
    def has_structure(self) -> bool:
        return DS.Document in self.inferred.get(RDF.type, ())

    @property
    def counts(self) -> bool:
        """Whether the declared values are those of a document, and not of a person or a site."""
        types = self.declared.get(RDF.type, ())
        if alignment.NO_WORKS.isdisjoint(types) or not alignment.WORKS.isdisjoint(types):
            return True
        return self.is_the_source and not self.has_structure  # a feed is its channel

    @property
    def is_titled_work(self) -> bool:
        said = self.declared.keys()
        if not self.counts:
            return False
        if not said.isdisjoint(alignment.TITLES):
            return True
        return not said.isdisjoint(alignment.WEAK_TITLES) and not (
            alignment.WORKS.isdisjoint(self.declared.get(RDF.type, ()))
            and said.isdisjoint(alignment.CREATORS)
            and said.isdisjoint(alignment.DATES)
        )


Descriptions = Callable[[str], list[Description]]
"""All that is said under an address."""
_SourceFacts = Callable[[NamedNode], tuple[Source, Properties, bool] | None]


def descriptions_in(store: Store) -> Descriptions:
    """It caches what it reads, so it must not outlive a change to any source."""
    facts = lru_cache(maxsize=8192)(partial(_source_facts, store))
    return lru_cache(maxsize=256)(lambda address: list(_descriptions(store, facts, address)))


def _descriptions(store: Store, facts: _SourceFacts, address: str) -> Iterator[Description]:
    for quad in store.quads_for_pattern(None, MH.address, Literal(address)):
        node, graph = quad.subject, quad.graph_name
        if not (isinstance(node, NamedNode) and isinstance(graph, NamedNode)):
            continue
        if graph == CORRECTIONS:
            yield Description(node, None, graph, properties(store, node, graph), {})
        elif found := facts(graph):
            source, own, declares = found
            if node.value == source.url:
                inferred = own
            else:  # of another node, all that is ever inferred is which document it stands for
                inferred = (
                    {} if address_of(node.value) == address else properties(store, node, graph)
                )
            declared = properties(store, node, NamedNode(source.url)) if declares else {}
            yield Description(
                node, source, graph, inferred, declared, MH.LinkCollection in own[RDF.type]
            )


def _source_facts(store: Store, graph: NamedNode) -> tuple[Source, Properties, bool] | None:
    url = source_of(graph.value)
    if url == graph.value:  # a declared graph, where mh: terms count for nothing
        return None
    found = properties(store, NamedNode(url), graph)
    found.pop(MH.text, None)  # large, and of no use to a record
    source = source_from(url, found)
    return (source, found, store.contains_named_graph(NamedNode(url))) if source else None
