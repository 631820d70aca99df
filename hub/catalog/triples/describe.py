"""One reading as N-Quads: its declared graph, its inferred graph, and both in the merge."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from pyoxigraph import DefaultGraph, NamedNode, Triple

from hub.catalog.graphs import inferred_graph
from hub.catalog.merge import is_forged
from hub.catalog.records.main_work import PageWorks
from hub.catalog.records.mentions import NOTED, Mentions, mention
from hub.catalog.sources import Origin, Source, describe_source
from hub.catalog.terms import Statement
from hub.catalog.triples.blanks import BlankNames
from hub.catalog.triples.items import without_items
from hub.catalog.triples.links import describe_links
from hub.catalog.triples.structure import describe_structure
from hub.catalog.triples.tables import describe_tables
from hub.vocabulary import HUB_IRI, MH
from ingest.errors import Unreadable
from ingest.reading import Reading
from ingest.urls import address_of, site_of, without_fragment

_DATASET_FORMATS = {"trig", "nquads"}


class ReadingWriter:
    def __init__(self, reading: Reading, source: Source, write: Callable[[bytes], None]) -> None:
        self._reading = reading
        self._source = replace(
            source, format=reading.format, canonical=_canonical(reading), warnings=reading.warnings
        )
        self._write = write
        self._blanks = BlankNames(source.url)
        self._mentions = {source.url: Mentions(source.url, is_page=bool(reading.document))}
        self._page_triples: list[tuple[NamedNode, NamedNode, Any]] = []
        self._unmerged = 0

    def write(self) -> list[str]:
        """Returns the names of the sources written: more than one if it is a local dataset."""
        self._write_declared()
        url = self._source.url
        own = PageWorks(self._reading, self._page_triples).standing_for_the_page()
        for name, mentions in self._mentions.items():
            self._write_inferred(name, mentions.rest(own))
            self._write_inferred(name, self._own_facts() if name == url else self._part_facts(name))
        return list(self._mentions)

    @property
    def warnings(self) -> tuple[str, ...]:
        unmerged = f"{self._unmerged} triples use the hub's own terms, and are not merged"
        return self._reading.warnings + ((unmerged,) if self._unmerged else ())

    def _write_declared(self) -> None:
        keeps_graphs = (
            self._source.origin is Origin.FILE
            and not self._source.part_of
            and self._reading.format in _DATASET_FORMATS
        )
        for declaration in self._reading.declarations:
            self._blanks.new_scope()
            for quad in declaration.statements:
                graph = self._graph(quad.graph_name) if keeps_graphs else self._source.url
                self._declare(graph, quad.triple)

    def _graph(self, name: Any) -> str:
        if type(name) is DefaultGraph:
            return self._source.url
        graph: str = self._blanks.named(name).value
        if graph not in self._mentions:
            if graph.startswith(HUB_IRI) and not graph.startswith(self._blanks.prefix):
                raise Unreadable(
                    f"the graph name {graph} is the hub's own; a dump goes in by `metahub restore`"
                )
            self._mentions[graph] = Mentions(graph)
        return graph

    def _declare(self, graph: str, triple: Triple) -> None:
        """This runs for every triple, so it looks at the terms only if the text gives cause."""
        text = str(triple)
        may_forge = HUB_IRI in text
        if "_:" in text:
            text = str(triple := self._blanks.named(triple))
        if may_forge and is_forged(triple, self._blanks.prefix):
            self._unmerged += 1
            self._write(f"{text} <{graph}> .\n".encode())
            return
        self._write(f"{text} <{graph}> .\n{text} .\n".encode())
        if self._reading.document or triple.predicate in NOTED:
            terms: Any = triple.subject, triple.predicate, triple.object
            if self._reading.document:
                self._page_triples.append(terms)
            if triple.predicate in NOTED and (noted := self._mentions[graph].note(*terms)):
                self._write_inferred(graph, [noted])

    def _write_inferred(self, source: str, statements: Iterable[Statement]) -> None:
        graph = str(inferred_graph(source))
        for node, predicate, value in statements:
            triple = f"{node} {predicate} {value}"
            self._write(f"{triple} {graph} .\n{triple} .\n".encode())

    def _own_facts(self) -> Iterator[Statement]:
        reading, source = self._reading, self._source
        yield from describe_source(replace(source, warnings=self.warnings))
        if source.origin is not Origin.STORE:
            for url in filter(None, (source.url, source.canonical, *source.redirected_from)):
                yield mention(NamedNode(url))
        if document := reading.document:
            is_collection = reading.links and reading.links.is_collection
            yield from describe_structure(
                source.url, without_items(document) if is_collection else document
            )
        yield from describe_tables(source.url, reading.tables)
        for statement in describe_links(source.url, reading.links) if reading.links else ():
            yield statement
            if statement[1] == MH.target and isinstance(statement[2], NamedNode):
                yield mention(statement[2])

    def _part_facts(self, name: str) -> Iterator[Statement]:
        yield from describe_source(Source(name, Origin.FILE, part_of=self._source.url))
        yield NamedNode(name), MH.blanksOf, NamedNode(self._source.url)


def _canonical(page: Reading) -> str | None:
    """The page's canonical link, if it is another address on the same site."""
    url = page.canonical and without_fragment(page.canonical)
    if not url or not site_of(url) or site_of(url) != site_of(page.url):
        return None
    return url if address_of(url) != address_of(page.url) else None
