"""Which addresses are one document: those of copies of a file, and those joined by a redirect or a
believable canonical link.
"""

from collections.abc import Iterator
from functools import lru_cache

from pyoxigraph import NamedNode, Store

from hub.catalog.graphs import least
from hub.catalog.records.copies import copies_of
from hub.catalog.records.descriptions import Description, Descriptions
from hub.catalog.records.index_pages import document_url
from hub.vocabulary import DS
from ingest.urls import address_of
from ingest.values.text import text_key


class Identity:
    def __init__(self, store: Store, descriptions: Descriptions) -> None:
        self._copies = lru_cache(maxsize=4096)(lambda bytes: frozenset(copies_of(store, bytes)))
        self._descriptions = descriptions

    def document_at(self, address: str) -> dict[str, list[Description]]:
        """All the addresses of a document, with what is said under each."""
        found: dict[str, list[Description]] = {}
        waiting, joined = [address], set[frozenset[str]]()
        while waiting:
            if (address := waiting.pop()) not in found:
                found[address] = self._descriptions(address)
                for description in found[address]:
                    waiting += self._joined_by(description)
                    if (copies := self._copies_with(description)) not in joined:
                        joined.add(copies)  # once, or a thousand copies would cost a million steps
                        waiting += map(self._address, copies)
        return found

    def _copies_with(self, said: Description) -> frozenset[str]:
        source = said.source
        if source and source.content_hash and said.node.value == source.url:
            copies = self._copies(source.content_hash)
            if source.url in copies:
                return copies
        return frozenset()

    def _address(self, url: str) -> str:
        return address_of(document_url(self._descriptions, url))

    def _joined_by(self, description: Description) -> Iterator[str]:
        if not (source := description.source):
            return
        node = description.node.value
        if node == source.url or node in source.redirected_from:
            yield from map(self._address, (source.url, *source.redirected_from))
        if source.canonical and node in (source.url, source.canonical):
            page, canonical = self._address(source.url), self._address(source.canonical)
            if self._is_believed(page, canonical):
                yield from (page, canonical)

    def _is_believed(self, page: str, canonical: str) -> bool:
        """Many sites name their home page as the canonical one of every page."""
        if self._inferred(canonical, DS.docTitle):
            return self._agree(page, canonical)
        # The canonical page was not read: believe it unless it is an index, or pages disagree.
        claimants = (
            self._address(said.source.url)
            for said in self._descriptions(canonical)
            if said.source and said.source.canonical == said.node.value
        )
        return not page.startswith(f"{canonical}/") and all(self._agree(page, c) for c in claimants)

    def _agree(self, one: str, other: str) -> bool:
        """In their titles and, if both have one, in their dates."""
        titles, dates = (
            [self._inferred(a, field) for a in (one, other)] for field in (DS.docTitle, DS.date)
        )
        return bool(titles[0] & titles[1]) and (not all(dates) or bool(dates[0] & dates[1]))

    def _inferred(self, address: str, field: NamedNode) -> set[str]:
        found = (least(said.inferred, field) for said in self._descriptions(address))
        return {text_key(value) for value in found if value}
