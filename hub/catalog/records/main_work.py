"""Which of the things that a page describes are the page itself."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from pyoxigraph import Literal, NamedNode

from hub.catalog.records import alignment
from hub.catalog.records.classes import Kind, kind_of
from hub.catalog.terms import BLANK
from hub.vocabulary import RDF
from ingest.urls import absolute, address_of, is_web, without_fragment
from ingest.values.text import letters, plain


def location(value: Any, source: str) -> str | None:
    """The web address in a property's value, which publishers often write as text."""
    if isinstance(value, Literal):
        url = absolute(value.value, source) if value.value.startswith(("http", "/")) else None
    else:
        url = value.value if isinstance(value, NamedNode) else None
    return url if url and is_web(url) else None


class PageWorks:
    """The works in a page's embedded metadata."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._kinds: dict[NamedNode, Kind] = defaultdict(lambda: Kind.UNKNOWN)
        self._titles: dict[NamedNode, set[str]] = defaultdict(set)
        self._urls: dict[NamedNode, set[str]] = defaultdict(set)
        self._nested: set[Any] = set()
        self._addresses: set[str] = set()

    def note(self, node: NamedNode, predicate: NamedNode, value: Any) -> None:
        if predicate == RDF.type:
            self._kinds[node] = max(self._kinds[node], kind_of([value]))
        elif predicate in alignment.LOCATIONS:
            self._urls[node].update(filter(None, [location(value, self._url)]))
        elif predicate in alignment.ANY_TITLES:
            if isinstance(value, Literal):
                self._titles[node].add(letters(plain(value.value)))
        elif predicate not in alignment.MAIN_TOPICS and node.value != self._url:
            self._nested.add(value)

    def main(self, own_urls: Iterable[str], shown_titles: Iterable[str]) -> set[NamedNode]:
        own = [self._url, *own_urls, *self._urls[NamedNode(self._url)]]
        self._addresses = set(map(address_of, own))
        shown = set(map(letters, shown_titles))
        nodes = {*self._kinds, *self._urls}
        declared = set(filter(self._says_it_is_the_page, nodes))
        likely = declared | set(filter(self._may_be_the_page, nodes))
        said = self._of(Kind.WORK, declared) | self._of(Kind.UNKNOWN, declared)
        main = self._one(said, shown) | self._one(self._of(Kind.WORK, likely), shown)
        # A review or a picture is the page only if it has the page's title, and nothing else is.
        sole = {node for node in self._of(Kind.ACCESSORY, likely) if self._titles[node] & shown}
        return self._of(Kind.WEB_PAGE, likely) | (
            main if self._of(Kind.WORK, main) else main | sole
        )

    def _of(self, kind: Kind, nodes: set[NamedNode]) -> set[NamedNode]:
        return {node for node in nodes if self._kinds[node] is kind}

    def _one(self, nodes: set[NamedNode], shown: set[str]) -> set[NamedNode]:
        """One work in two syntaxes has one title. Of several, only the one that is shown counts."""
        if len({min(self._titles[node]) for node in nodes if self._titles[node]}) < 2:
            return nodes
        return {node for node in nodes if self._titles[node] & shown}

    def _says_it_is_the_page(self, node: NamedNode) -> bool:
        return any(address_of(url) in self._addresses for url in (node.value, *self._urls[node]))

    def _may_be_the_page(self, node: NamedNode) -> bool:
        if node in self._nested and self._kinds[node] is not Kind.WEB_PAGE:
            return False  # a citation, a part, a related article
        # A saved file does not know its URL, so no other URL speaks against it.
        elsewhere = is_web(self._url) and any(not self._is_here(u) for u in self._urls[node])
        return not elsewhere and (node.value.startswith(BLANK) or self._is_here(node.value))

    def _is_here(self, url: str) -> bool:
        return address_of(without_fragment(url)) in self._addresses
