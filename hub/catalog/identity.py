"""Which addresses are one document: those joined by a redirect or a believable canonical link."""

from collections.abc import Iterator

from pyoxigraph import NamedNode

from hub.catalog.graphs import least
from hub.catalog.keys import text_key
from hub.catalog.testimony import Testimonies, Testimony
from hub.vocabulary import DS
from ingest.urls import address_of


class Identity:
    def __init__(self, testimonies: Testimonies) -> None:
        self._testimonies = testimonies

    def document_at(self, address: str) -> dict[str, list[Testimony]]:
        """All the addresses of a document, with what is said under each."""
        found: dict[str, list[Testimony]] = {}
        waiting = [address]
        while waiting:
            if (address := waiting.pop()) not in found:
                found[address] = self._testimonies(address)
                for testimony in found[address]:
                    waiting += self._joined_by(testimony)
        return found

    def _joined_by(self, testimony: Testimony) -> Iterator[str]:
        if not (source := testimony.source):
            return
        node = testimony.node.value
        if node == source.url or node in source.redirected_from:
            yield from map(address_of, (source.url, *source.redirected_from))
        if source.canonical and node in (source.url, source.canonical):
            page, canonical = address_of(source.url), address_of(source.canonical)
            if self._is_believed(page, canonical):
                yield from (page, canonical)

    def _is_believed(self, page: str, canonical: str) -> bool:
        """Many sites name their home page as the canonical one of every page."""
        if self._inferred(canonical, DS.docTitle):
            return self._agree(page, canonical)
        # The canonical page was not read: believe it unless it is an index, or pages disagree.
        claimants = (
            address_of(said.source.url)
            for said in self._testimonies(canonical)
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
        found = (least(said.inferred, field) for said in self._testimonies(address))
        return {text_key(value) for value in found if value}
