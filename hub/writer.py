"""The one writer: it puts and removes sources, keeps what is derived from them, and publishes."""

import time
from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from pyoxigraph import NamedNode, Quad, Store

from hub.catalog.corrected import CorrectedNodes, move
from hub.catalog.format_1 import Format1Graphs
from hub.catalog.graphs import inferred_graph, subjects, values
from hub.catalog.loading import Loader
from hub.catalog.merge import retract, retract_graph
from hub.catalog.records.rebuild import SourceGraphs, rebuild
from hub.catalog.records.update import addresses_touched_by, all_records, update_records
from hub.catalog.sources import Origin, Source, describe_source, is_stored_as, stored_source
from hub.catalog.triples.bundle import Bundle, Part
from hub.errors import Conflict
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
        self._loader = Loader(self._draft.store)
        self._unloaded: set[str] = set()
        self._stale_addresses: set[str] = set()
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
        self._load()
        return self._draft.store

    def source(self, url: str) -> Source | None:
        return stored_source(self._store_with(url), url) if self.has(url) else None

    def has(self, url: str) -> bool:
        return url in self._unloaded or self._draft.store.contains_named_graph(inferred_graph(url))

    def has_unchanged(self, source: Source) -> bool:
        return is_stored_as(self._store_with(source.url), source)

    def put(self, bundle: Bundle) -> list[str]:
        """Replace a source by its new reading.

        Raises `Conflict`, changing nothing, if another source owns its name. A container's part
        with such a name is left out; the result has one line for each.
        """
        with bundle.consumed() as quads:
            parts, refused = self._permitted(bundle)
            self.remove(bundle.source.url)
            for part in parts:
                self._loader.add_range(quads, part.start, part.end)
                self._unloaded.update(part.sources)
        if bundle.source.url not in self._unloaded:
            # With no hash it is read again next time, when the names may be free.
            self._describe(replace(bundle.source, content_hash=None) if refused else bundle.source)
        self._changed = self._is_edited = True
        return refused

    def remove(self, url: str) -> bool:
        """Remove a source and its parts. False if there was none."""
        if not self.has(url):
            return False
        store = self._store_with(url)
        for source in [*(part.value for part in subjects(store, MH.partOf, NamedNode(url))), url]:
            self._stale_addresses.update(addresses_touched_by(store, source))
            retract_graph(store, NamedNode(source))
            retract_graph(store, inferred_graph(source))
        self._changed = self._is_edited = True
        return True

    def moved(self, old_url: str, new_url: str) -> None:
        """Carry over the corrections of a source, and of its parts, fragments and blank nodes.

        Call it before or after the new source is put and the old one removed.
        """
        store = self._draft.store
        parts = [
            part.value.removeprefix(url)
            for url in (old_url, new_url)
            for part in subjects(self._store_with(url), MH.partOf, NamedNode(url))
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
        self._stale_addresses.update(addresses)
        self._changed = self._is_edited = True

    def adopt(self, graphs: SourceGraphs) -> None:
        """Replace all that the hub holds by these graphs, and derive the rest."""
        self._draft.start_afresh()
        self._loader = Loader(self._draft.store)
        rebuild(graphs, self._loader.add_lines)
        self._stale_addresses = set(values(self.store, None, MH.address))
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
        del self._loader  # it holds the store open
        self._draft.close()

    def _bring_up_to_date(self) -> None:
        if outdated := self.base.outdated:
            (self.reindex if outdated == "index" else self.derive)()
            self.publish()

    def _derive_and_publish(self) -> None:
        store, base = self.store, self._indexed
        changes = update_records(store, self._stale_addresses, self._loader)
        if self._reindexing:
            deque(changes, maxlen=0)
            base, changes = None, all_records(store)
        with self._draft.publishing(is_edited=self._is_edited) as generation:
            write_index(generation, base, store, changes)
        self._stale_addresses.clear()
        self._indexed = self.base.path
        self._changed = self._reindexing = False

    def _permitted(self, bundle: Bundle) -> tuple[list[Part], list[str]]:
        if reason := self._refusal(bundle.source, bundle.source.url):
            raise Conflict(reason)
        parts, refused = [], []
        for part in bundle.parts:
            names = [name for name in part.sources if name != bundle.source.url]
            reason = next(filter(None, (self._refusal(bundle.source, n) for n in names)), None)
            if not reason:
                parts.append(part)
            elif bundle.source.url in part.sources:
                raise Conflict(reason)
            else:
                refused.append(reason)
        return parts, refused

    def _refusal(self, writing: Source, name: str) -> str | None:
        held = self.source(name)
        if not held:
            return None
        if held.owner != writing.url:
            owner = f"is a part of {held.owner}" if held.part_of else "is a source of its own"
            return f"the graph {name} {owner}; remove that first"
        if (held.origin is Origin.STORE) != (writing.origin is Origin.STORE):
            how = "was written through /store" if held.origin is Origin.STORE else "was ingested"
            return f"the graph {name} {how}; remove it first"
        return None

    def _describe(self, container: Source) -> None:
        statements = list(describe_source(container))
        self._loader.add_triples(statements, inferred_graph(container.url))
        self._loader.add_triples(statements)
        self._unloaded.add(container.url)

    def _store_with(self, url: str) -> Store:
        """Loads the waiting batch only if this source is in it."""
        return self.store if url in self._unloaded else self._draft.store

    def _load(self) -> None:
        self._loader.flush()
        for source in self._unloaded:
            self._stale_addresses.update(addresses_touched_by(self._draft.store, source))
        self._unloaded.clear()
