"""Which redirects a correction follows."""

from collections import Counter
from collections.abc import Collection, Mapping

from hub.catalog.corrected.graph import corrections_in
from hub.catalog.sources import Origin
from hub.writer import Writer
from ingest.urls import address_of


class Redirects:
    """Sites also redirect a page that is gone: to its folder, to a notice, or to another page."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._held: set[str] = set()
        self._titles: dict[str, set[str]] = {}

    def note_held(self, urls: Collection[str]) -> None:
        """Name the pages that the hub has before the run changes them."""
        if not urls:
            return
        corrected = self._corrected()
        self._held.update(urls)
        self._titles |= {
            url: self._writer.holdings.titles(url) for url in urls if address_of(url) in corrected
        }

    def follow(self, redirects: Mapping[str, str]) -> dict[str, str]:
        """Gives the redirects but those that would show a correction on another work."""
        corrected, doubtful = self._corrected(), self._doubtful(redirects)
        believed = {}
        for former, url in redirects.items():
            if former not in doubtful or address_of(former) not in corrected:
                believed[former] = url
                # After a temporary redirect the former page is still there.
                if self._writer.has(url) and not self._writer.has(former):
                    self._writer.moved(former, url)
        return believed

    def leave_former_pages(self, permanent: Mapping[str, str]) -> None:
        """A page's reading goes only if its title has arrived: the rest may lead to an excuse."""
        doubtful = self._doubtful(permanent)
        for former, url in permanent.items():
            held = self._writer.source(former)
            if held and held.origin in (Origin.FETCH, Origin.HARVEST) and self._writer.has(url):
                is_same = self._has_title(url, self._writer.holdings.titles(former))
                if is_same or former not in doubtful:
                    self._writer.moved(former, url)
                if is_same:
                    self._writer.remove(former)

    def _doubtful(self, redirects: Mapping[str, str]) -> set[str]:
        arrivals = Counter(redirects.values())
        of_held = Counter(url for former, url in redirects.items() if former in self._held)
        return {
            former
            for former, url in redirects.items()
            if url in self._held
            or (of_held if former in self._held else arrivals)[url] > 1
            or address_of(former).startswith(f"{address_of(url)}/")
            if not self._has_title(url, self._titles.get(former, set()))
        }

    def _corrected(self) -> set[str]:
        return set(map(address_of, corrections_in(self._writer.store)))

    def _has_title(self, url: str, title: set[str]) -> bool:
        return bool(title) and title == self._writer.holdings.titles(url)
