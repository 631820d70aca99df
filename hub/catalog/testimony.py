"""What each source says about the document at one address."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from pyoxigraph import Literal, NamedNode, Store

from hub.catalog import alignment
from hub.catalog.graphs import CORRECTIONS, Properties, least, properties, source_of
from hub.catalog.sources import Source, source_from
from hub.vocabulary import DS, MH, RDF


@dataclass(frozen=True)
class Testimony:
    node: NamedNode
    source: Source | None
    """None for a user's correction."""
    graph: NamedNode
    """The graph of `inferred`."""
    inferred: Properties
    declared: Properties

    @cached_property
    def spelling(self) -> str:
        return least(self.inferred, MH.standsFor) or self.node.value

    @property
    def is_the_source(self) -> bool:
        """Whether the document is the very file or page that was read."""
        return MH.readAs in self.inferred and bool(self.source and self.source.origin != "store")

    @property
    def has_structure(self) -> bool:
        return DS.Document in self.inferred.get(RDF.type, ())

    @cached_property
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


class Testimonies:
    """Caches what it reads, so it must not outlive a change to any source."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._source_facts = lru_cache(maxsize=8192)(self._read_source_facts)
        self.on = lru_cache(maxsize=256)(self._read)

    def _read(self, address: str) -> list[Testimony]:
        return [
            self._testimony(quad.subject, quad.graph_name)
            for quad in self._store.quads_for_pattern(None, MH.address, Literal(address))
            if isinstance(quad.subject, NamedNode)
            and isinstance(quad.graph_name, NamedNode)
            and (quad.graph_name == CORRECTIONS or self._source_facts(quad.graph_name))
        ]

    def _testimony(self, node: NamedNode, graph: NamedNode) -> Testimony:
        if not (facts := self._source_facts(graph)):
            return Testimony(node, None, graph, properties(self._store, node, graph), {})
        source, own = facts
        inferred = own if node.value == source.url else properties(self._store, node, graph)
        declared = properties(self._store, node, NamedNode(source.url))
        return Testimony(node, source, graph, inferred, declared)

    def _read_source_facts(self, graph: NamedNode) -> tuple[Source, Properties] | None:
        url = source_of(graph.value)
        if url == graph.value:  # a declared graph, where mh: terms count for nothing
            return None
        found = properties(self._store, NamedNode(url), graph)
        found.pop(MH.text, None)  # large, and of no use to a record
        source = source_from(url, found)
        return (source, found) if source else None
