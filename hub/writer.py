"""The one writer: it puts and removes sources, keeps what is derived from them, and publishes."""

import time
from collections import deque
from collections.abc import Iterable, Sequence
from typing import Self

from pyoxigraph import Literal, NamedNode, Quad, Store

from hub.catalog.corrected import CorrectedNodes, move
from hub.catalog.format_1 import Format1Graphs
from hub.catalog.graphs import subjects, values
from hub.catalog.holdings import Holdings
from hub.catalog.merge import retract
from hub.catalog.records.rebuild import SourceGraphs, rebuild
from hub.catalog.records.update import all_records, update_records
from hub.catalog.sources import Source
from hub.catalog.triples.bundle import Bundle
from hub.search.indexer import write_index
from hub.store.draft import Draft
from hub.store.folder import HubFolder
from hub.store.generations import Generation
from hub.vocabulary import MH

# Publishing often outruns the store's compaction, and makes shared records again and again.
_SHORTEST_INTERVAL = 3.0
_LONGEST_INTERVAL = 120.0


class Writer:
    """As a context manager it publishes at the end, unless there was an error.

    It first brings a hub that another version has written up to date. Use it from one thread.
    Raises `Busy` if another writer outlasts `wait` seconds.
    """

    def __init__(self, folder: HubFolder, wait: float = 0) -> None:
        self._draft = Draft(folder, wait)
        self.spool = self._draft.spool
        """A folder for bundles. It goes when the writer does."""
        self.holdings = Holdings(self._draft.store)
        """For look-ups. Changes go through the writer, or it would not publish them."""
        self._changed = self._reindexing = False
        self._indexed = self.base.path
        """The generation whose index the next one builds on."""
        self._is_edited = False
        """Whether a source or a correction has changed, and not only what is derived."""
        self._started = time.monotonic()
        self._due = self._started + _SHORTEST_INTERVAL
        try:
            self._bring_up_to_date()
        except BaseException:
            self._close()
            raise

    @property
    def base(self) -> Generation:
        """The current generation. It stays until the writer publishes."""
        return self._draft.base

    @property
    def store(self) -> Store:
        """For look-ups. It has every source that was put; records follow when publishing."""
        return self.holdings.store

    def source(self, url: str) -> Source | None:
        return self.holdings.source(url)

    def has(self, url: str) -> bool:
        return self.holdings.has(url)

    def put(self, bundle: Bundle, superseded: Sequence[str] = ()) -> int:
        """Replace a source by its new reading, and remove those that it supersedes.

        Returns how many readings went into reserve. Raises `Conflict`, changing nothing, if the
        rule of ownership refuses it.
        """
        reserved = self.holdings.put(bundle, superseded)
        self._changed = self._is_edited = True
        return reserved

    def remove(self, url: str) -> bool:
        """Remove a source and its parts; what was in reserve comes back. False if there is none."""
        if not self.has(url):
            return False
        self.holdings.remove(url)
        self._changed = self._is_edited = True
        return True

    def refile(self, url: str, file_key: str) -> None:
        """Note that a source's file belongs in another place."""
        self.holdings.restate(url, MH.fileKey, Literal(file_key))
        self._changed = self._is_edited = True

    def moved(self, old_url: str, new_url: str) -> None:
        """Carry over the corrections of a source, and of its parts, fragments and blank nodes.

        Call it before or after the new source is put and the old one removed.
        """
        store = self._draft.store
        parts = [
            part.value.removeprefix(url)
            for url in (old_url, new_url)
            for part in subjects(self.holdings.store_with(url), MH.partOf, NamedNode(url))
        ]
        for old, new in list(CorrectedNodes(store).renamed(old_url, new_url, parts)):
            self.amend(*move(store, old, new))

    def amend(
        self, removed: Iterable[Quad], added: Iterable[Quad], addresses: Iterable[str] = ()
    ) -> None:
        """Change some statements in graphs that the hub writes, and the records at `addresses`."""
        store = self.store
        for quad in removed:
            assert isinstance(quad.graph_name, NamedNode)
            retract(store, quad.triple, quad.graph_name)
        store.extend(copy for q in added for copy in (q, Quad(q.subject, q.predicate, q.object)))
        self.holdings.stale_addresses.update(addresses)
        self._changed = self._is_edited = True

    def adopt(self, graphs: SourceGraphs) -> None:
        """Replace all that the hub holds by these graphs, and derive the rest."""
        self._draft.start_afresh()
        self.holdings = Holdings(self._draft.store)
        rebuild(graphs, self.holdings.loader.add_lines)
        self.holdings.stale_addresses = set(values(self.store, None, MH.address))
        self._changed, self._indexed = True, None

    def derive(self) -> None:
        """Make all that is derived anew, from the source graphs as they were last published."""
        if self.base.path:
            store = Store.read_only(str(self.base.path / "store"))
            self.adopt((Format1Graphs if self.base.outdated == "format" else SourceGraphs)(store))

    def reindex(self) -> None:
        """Make the search index afresh from the store, when next publishing."""
        self._changed = self._reindexing = True

    def publish(self) -> None:
        """When this returns, all changes are on disk and the next query sees them."""
        began = time.monotonic()
        if self._changed:
            self._derive_and_publish()
        now = time.monotonic()
        interval = max(_SHORTEST_INTERVAL, (now - self._started) / 5, 4 * (now - began))
        self._due = now + min(interval, _LONGEST_INTERVAL)

    def publish_if_due(self) -> None:
        """Call this between sources. The longer a run has lasted, the less often it publishes."""
        if time.monotonic() >= self._due:
            self.publish()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        try:
            if error_type is None:
                self.publish()
                self._changed = self._draft.compact_if_due()
                self.publish()
        finally:
            self._close()

    def _close(self) -> None:
        del self.holdings  # it holds the store open
        self._draft.close()

    def _bring_up_to_date(self) -> None:
        if outdated := self.base.outdated:
            (self.reindex if outdated == "index" else self.derive)()
            self.publish()

    def _derive_and_publish(self) -> None:
        store, base = self.store, self._indexed
        changes = update_records(store, self.holdings.stale_addresses, self.holdings.loader)
        if self._reindexing:
            deque(changes, maxlen=0)
            base, changes = None, all_records(store)
        with self._draft.publishing(is_edited=self._is_edited) as generation:
            write_index(generation, base, store, changes)
        self.holdings.stale_addresses.clear()
        self._indexed = self.base.path
        self._changed = self._reindexing = False
