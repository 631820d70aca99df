"""Bringing into a long run's draft the graphs that were written through /store meanwhile."""

from collections.abc import Iterable
from pathlib import Path

from pyoxigraph import Store

from hub.catalog.holdings import Holdings
from hub.catalog.records.rebuild import SourceGraphs, rebuild
from hub.catalog.sources import Origin, Source, stored_source
from hub.catalog.triples.bundle import Bundle, Part
from hub.catalog.triples.spool import Spool
from hub.errors import Conflict


def catch_up(holdings: Holdings, published: Store, names: Iterable[str], spool: Path) -> list[str]:
    """Returns a line for each source of the run that had to make way: a write was acknowledged."""
    lines = []
    for name in sorted(names):
        source, held = stored_source(published, name), holdings.source(name)
        if source and source.origin is Origin.STORE:
            try:
                holdings.put(_bundle(published, source, spool))
            except Conflict:
                owner = (held and held.part_of) or name
                holdings.put(_bundle(published, source, spool), [owner])
                lines.append(f"{owner}: not stored, since {name} was written meanwhile")
        elif held and held.origin is Origin.STORE:
            holdings.remove(name)
    return lines


class _OneSource(SourceGraphs):
    def __init__(self, store: Store, source: str) -> None:
        super().__init__(store)
        self._source = source

    def sources(self) -> list[str]:
        return [self._source]

    def corrections(self) -> tuple[()]:
        return ()


def _bundle(store: Store, source: Source, folder: Path) -> Bundle:
    with Spool(folder) as spool:
        rebuild(_OneSource(store, source.url), spool.write)
        return Bundle(source, spool.finish(), (Part((source.url,), 0, spool.size),))
