"""Which redirects a correction follows."""

from collections import Counter
from collections.abc import Collection, Mapping

from pyoxigraph import NamedNode

from hub.catalog.corrected.graph import corrections_in
from hub.catalog.graphs import inferred_graph, values
from hub.vocabulary import DS
from hub.writer import Writer
from ingest.urls import address_of
from ingest.values.text import text_key


class Moves:
    """Sites also redirect a page that is gone: to its folder, to a notice, or to another page."""

    def __init__(self, writer: Writer, harvested: Collection[str]) -> None:
        self._writer, self._harvested = writer, set(harvested)
        corrected = self._corrected()
        self._titles = {url: self._title(url) for url in harvested if address_of(url) in corrected}

    def follow(self, redirects: Mapping[str, str]) -> dict[str, str]:
        """Gives the redirects but those that would show a correction on another work."""
        corrected, arrivals = self._corrected(), Counter(redirects.values())
        harvested = Counter(url for old, url in redirects.items() if old in self._harvested)
        believed = {}
        for former, url in redirects.items():
            is_doubtful = (
                url in self._harvested
                or (harvested if former in self._harvested else arrivals)[url] > 1
                or address_of(former).startswith(f"{address_of(url)}/")
            )
            is_same = bool(title := self._titles.get(former)) and title == self._title(url)
            if is_same or not (is_doubtful and address_of(former) in corrected):
                believed[former] = url
                # After a temporary redirect the former page is still there.
                if self._writer.has(url) and not self._writer.has(former):
                    self._writer.moved(former, url)
        return believed

    def _corrected(self) -> set[str]:
        return set(map(address_of, corrections_in(self._writer.store)))

    def _title(self, url: str) -> set[str]:
        titles = values(self._writer.store, NamedNode(url), DS.docTitle, inferred_graph(url))
        return set(map(text_key, titles))
