"""The source graphs of a hub in format 1, as today's format has them.

Format 1 numbered blank nodes as they appeared, and noted no order of values and no `mh:ownUrl`.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any

from pyoxigraph import Literal, NamedNode, Quad, Store, Triple

from hub.catalog.graphs import inferred_graph, properties, subjects, values
from hub.catalog.order import noted_order, order_of
from hub.catalog.records.alignment import LOCATIONS
from hub.catalog.records.main_work import location
from hub.catalog.records.rebuild import SourceGraphs
from hub.catalog.terms import BLANK, Statement, blank_prefix
from hub.catalog.triples.blanks import BlankNames, blanked
from hub.vocabulary import DS, MH, RDF
from ingest.urls import address_of, is_web, without_fragment

_NUMBERED = re.compile(rf"({BLANK}[0-9a-f]+:)([0-9]+)")


class Format1Graphs(SourceGraphs):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._sharing: dict[str, list[str]] = {}
        """The graphs that share some blank nodes, by the prefix of those; their owner first."""
        for source in super().sources():
            owner = min(
                values(store, NamedNode(source), MH.blanksOf, inferred_graph(source)),
                default=source,
            )
            graphs = self._sharing.setdefault(blank_prefix(owner), [owner])
            graphs += [source] if source != owner else []
        self._names = lru_cache(maxsize=1)(self._read_names)

    def sources(self) -> Iterable[str]:
        return (source for sharing in self._sharing.values() for source in sharing)

    def declared(self, source: str) -> Iterable[Triple]:
        return map(self._renamed, super().declared(source))

    def inferred(self, source: str) -> Iterator[Statement]:
        page, graph = NamedNode(source), inferred_graph(source)
        yield from (self._restated(statement) for statement in super().inferred(source))
        if not values(self.store, None, MH.valueOrder, graph):
            yield from self._order_of_blanks(source)
            yield from self._order_of_byline(page, graph)
        if Quad(page, RDF.type, DS.Document, graph) in self.store:
            yield from ((page, MH.ownUrl, url) for url in self._own_urls(page, graph))

    def corrections(self) -> Iterable[Statement]:
        return map(self._restated, sorted(super().corrections(), key=str))

    def _restated(self, statement: Statement) -> Statement:
        return self._renamed(statement[0]), statement[1], self._renamed(statement[2])

    def _renamed(self, term: Any) -> Any:
        if type(term) is Triple:
            if BLANK not in str(term):
                return term
            return Triple(self._renamed(term.subject), term.predicate, self._renamed(term.object))
        old = _NUMBERED.fullmatch(term.value) if type(term) is NamedNode else None
        # A blank graph name is that of a source, and stays. So does a node that has gone.
        if not old or old[1] not in self._sharing or term.value in self._sharing[old[1]]:
            return term
        try:
            return self._names(old[1]).named(blanked(term, old[1]), 0)
        except KeyError:
            return term

    def _read_names(self, prefix: str) -> BlankNames:
        sharing = self._sharing[prefix]
        triples = (triple for source in sharing for triple in SourceGraphs.declared(self, source))
        quads = (Quad(*blanked(triple, prefix)) for triple in triples)
        return BlankNames(
            sharing[0], [quads], place=lambda label: int(label) if label.isdecimal() else 0
        )

    def _order_of_blanks(self, source: str) -> Iterator[Statement]:
        """Their numbers tell the order in which they stood."""
        subject: Any
        for subject, triples in groupby(super().declared(source), lambda triple: triple.subject):
            numbered = sorted(
                (int(old[2]), f"{triple.predicate} {self._renamed(triple.object)}")
                for triple in triples
                if type(triple.object) is NamedNode
                if (old := _NUMBERED.fullmatch(triple.object.value))
            )
            yield from noted_order(self._renamed(subject).value, [said for _, said in numbered])

    def _order_of_byline(self, page: NamedNode, graph: NamedNode) -> list[Statement]:
        """The stored text tells it, if it has all the names."""
        text = "".join(values(self.store, page, MH.text, graph))
        names = sorted(values(self.store, page, DS.creator, graph), key=text.find)
        is_known = all(name in text for name in names)
        return order_of(page, DS.creator, map(Literal, names)) if is_known else []

    def _own_urls(self, page: NamedNode, graph: NamedNode) -> set[NamedNode]:
        """Those that its main work was found by."""
        urls: set[str | None] = set()
        for work in subjects(self.store, MH.standsFor, page, graph):
            said = properties(self.store, work, page)
            urls.add(without_fragment(work.value))
            urls.update(location(value, page.value) for p in LOCATIONS for value in said[p])
        here = address_of(page.value)
        return {NamedNode(url) for url in urls if url and is_web(url) and address_of(url) != here}
