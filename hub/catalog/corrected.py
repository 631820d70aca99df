"""The corrections graph: what it holds, and the edits that move a correction to another IRI."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode, Quad, Store

from hub.catalog.graphs import CORRECTIONS, subjects
from hub.catalog.records.mentions import mention
from hub.catalog.terms import BLANK, blank_prefix
from hub.vocabulary import MH
from ingest.urls import address_of, without_fragment


class Edit(NamedTuple):
    removed: list[Quad]
    added: list[Quad]
    addresses: list[str]


def corrections_at(store: Store, addresses: Iterable[str]) -> list[Quad]:
    return [
        quad
        for address in addresses
        for node in subjects(store, MH.address, Literal(address), CORRECTIONS)
        for quad in store.quads_for_pattern(node, None, None, CORRECTIONS)
    ]


def move(store: Store, old: NamedNode, new: NamedNode) -> Edit:
    """A field that is corrected differently at `new` stays behind, so that neither is lost."""
    addresses = [address_of(old.value), address_of(new.value)]
    there = {quad.predicate: quad.object for quad in corrections_at(store, addresses[1:])}
    held = list(store.quads_for_pattern(old, None, None, CORRECTIONS))
    fields = [quad for quad in held if quad.predicate != MH.address]
    going = [quad for quad in fields if there.get(quad.predicate, quad.object) == quad.object]
    added = [
        Quad(new, q.predicate, q.object, CORRECTIONS) for q in going if q.predicate not in there
    ]
    if added:
        added.append(Quad(*mention(new), CORRECTIONS))
    return Edit(held if going == fields else going, added, addresses)


class CorrectedNodes:
    """The IRIs that have corrections, by the source that they are named after."""

    def __init__(self, store: Store) -> None:
        self._by_stem: dict[str, set[NamedNode]] = defaultdict(set)
        for node in subjects(store, MH.address, None, CORRECTIONS):
            self.add(node)

    def add(self, node: NamedNode) -> None:
        self._by_stem[_stem(node.value)].add(node)

    def discard(self, node: NamedNode) -> None:
        self._by_stem[_stem(node.value)].discard(node)

    def blanks_of(self, source: str) -> list[NamedNode]:
        return sorted(self._by_stem.get(blank_prefix(source), ()), key=str)

    def renamed(
        self, old: str, new: str, parts: Iterable[str]
    ) -> Iterator[tuple[NamedNode, NamedNode]]:
        """What each IRI becomes when a source moves. `parts` are its parts' fragments, with #."""
        if _stem(old) != _stem(new):
            for node in sorted(self._by_stem.get(_stem(old), ()), key=str):
                _, mark, fragment = node.value.partition("#")
                yield node, NamedNode(without_fragment(new) + mark + fragment if mark else new)
        for part in {"", *parts} if old != new else ():
            for node in self.blanks_of(old + part):
                yield node, NamedNode(blank_prefix(new + part) + node.value.rpartition(":")[2])


def _stem(iri: str) -> str:
    if iri.startswith(BLANK):
        return iri[: iri.rindex(":") + 1]
    return address_of(without_fragment(iri))
