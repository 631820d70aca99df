"""One reading as N-Quads: its declared graph, its inferred graph, and both in the merge."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from pyoxigraph import DefaultGraph, NamedNode

from hub.catalog.order import OrderWatcher
from hub.catalog.records.source_writer import SourceWriter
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
        self._blanks = BlankNames(source.url, (each.statements for each in reading.declarations))
        self._graphs: dict[str, tuple[SourceWriter, OrderWatcher]] = {}
        self._open(source.url, is_page=bool(reading.document))

    def write(self) -> list[str]:
        """Returns the names of the sources written: more than one if it is a local dataset."""
        self._write_declared()
        own = replace(self._source, warnings=self.warnings)
        for name, (writer, order) in self._graphs.items():
            writer.infer(order.rest())
            writer.infer(self._own_facts(own) if name == own.url else self._part_facts(name))
            writer.finish()
        return list(self._graphs)

    @property
    def warnings(self) -> tuple[str, ...]:
        count = sum(writer.unmerged for writer, _ in self._graphs.values())
        unmerged = f"{count} triples use the hub's own terms, and are not merged"
        return self._reading.warnings + ((unmerged,) if count else ())

    def _write_declared(self) -> None:
        keeps_graphs = (
            self._source.origin is Origin.FILE
            and not self._source.part_of
            and self._reading.format in _DATASET_FORMATS
        )
        for scope, declaration in enumerate(self._reading.declarations):
            for quad in declaration.statements:
                graph = self._graph(quad.graph_name, scope) if keeps_graphs else self._source.url
                writer, order = self._graphs[graph]
                if "_:" in (text := str(triple := quad.triple)):
                    text = str(triple := self._blanks.named(triple, scope))
                writer.declare(triple, text)
                if noted := order.note(text):
                    writer.infer(noted)

    def _graph(self, name: Any, scope: int) -> str:
        if type(name) is DefaultGraph:
            return self._source.url
        graph: str = self._blanks.named(name, scope).value
        if graph not in self._graphs:
            if graph.startswith(HUB_IRI) and not graph.startswith(self._blanks.prefix):
                raise Unreadable(
                    f"the graph name {graph} is the hub's own; a dump goes in by `metahub restore`"
                )
            self._open(graph, is_page=False)
        return graph

    def _open(self, graph: str, *, is_page: bool) -> None:
        writer = SourceWriter(graph, self._blanks.prefix, self._write, is_page=is_page)
        self._graphs[graph] = writer, OrderWatcher()

    def _own_facts(self, source: Source) -> Iterator[Statement]:
        reading = self._reading
        yield from describe_source(source)
        if reading.canonical and address_of(reading.canonical) != address_of(source.url):
            yield NamedNode(source.url), MH.ownUrl, NamedNode(reading.canonical)
        if document := reading.document:
            is_collection = reading.links and reading.links.is_collection
            yield from describe_structure(
                source.url, without_items(document) if is_collection else document
            )
        yield from describe_tables(source.url, reading.tables)
        if reading.links:
            yield from describe_links(source.url, reading.links)

    def _part_facts(self, name: str) -> Iterator[Statement]:
        yield from describe_source(Source(name, Origin.FILE, part_of=self._source.url))
        yield NamedNode(name), MH.blanksOf, NamedNode(self._source.url)


def _canonical(page: Reading) -> str | None:
    """The page's canonical link, if it is another address on the same site."""
    url = page.canonical and without_fragment(page.canonical)
    if not url or not site_of(url) or site_of(url) != site_of(page.url):
        return None
    return url if address_of(url) != address_of(page.url) else None
