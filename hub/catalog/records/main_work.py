"""Which of the things that a page describes are the page itself."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from pyoxigraph import Literal, NamedNode

from hub.catalog import alignment
from hub.catalog.records.mentions import location
from hub.catalog.terms import BLANK
from hub.vocabulary import RDF
from ingest.reading import Reading
from ingest.urls import address_of, is_web, without_fragment
from ingest.values.text import text_key


class PageWorks:
    """The works in a page's embedded metadata."""

    def __init__(self, page: Reading, triples: Iterable[tuple[NamedNode, NamedNode, Any]]) -> None:
        self._page = page
        self._types: dict[NamedNode, set[Any]] = defaultdict(set)
        self._titles: dict[NamedNode, set[str]] = defaultdict(set)
        self._urls: dict[NamedNode, set[str]] = defaultdict(set)
        self._nested: set[Any] = set()
        for node, predicate, value in triples:
            if predicate == RDF.type:
                self._types[node].add(value)
            elif predicate in alignment.LOCATIONS:
                self._urls[node].update(filter(None, [location(value, page.url)]))
            elif predicate in alignment.TITLES or predicate in alignment.WEAK_TITLES:
                if isinstance(value, Literal):
                    self._titles[node].add(text_key(value.value))
            elif predicate not in alignment.MAIN_TOPICS and node.value != page.url:
                self._nested.add(value)
        own = [page.url, page.canonical, *self._urls[NamedNode(page.url)]]
        self._addresses = {address_of(url) for url in own if url}

    def standing_for_the_page(self) -> dict[NamedNode, str]:
        works = [node for node, types in self._types.items() if types & alignment.WORKS]
        declared = {node for node in works if self._says_it_is_the_page(node)}
        likely = {node for node in works if self._may_be_the_page(node)}
        wrappers = {node for node in declared | likely if self._types[node] & alignment.WEB_PAGES}
        main = self._one_work(declared - wrappers) | self._one_work((declared | likely) - wrappers)
        return dict.fromkeys(wrappers | main, self._page.url)

    def _one_work(self, nodes: set[NamedNode]) -> set[NamedNode]:
        """One work in two syntaxes has one title. Of several, only the one that is shown counts."""
        if len({min(self._titles[node]) for node in nodes if self._titles[node]}) < 2:
            return nodes
        title = self._page.document and self._page.document.title
        return {node for node in nodes if title and text_key(title.value) in self._titles[node]}

    def _says_it_is_the_page(self, node: NamedNode) -> bool:
        return any(address_of(url) in self._addresses for url in (node.value, *self._urls[node]))

    def _may_be_the_page(self, node: NamedNode) -> bool:
        if node in self._nested and not self._types[node] & alignment.WEB_PAGES:
            return False  # a citation, a part, a related article
        # A saved file does not know its URL, so no other URL speaks against it.
        elsewhere = is_web(self._page.url) and any(not self._is_here(u) for u in self._urls[node])
        return not elsewhere and (node.value.startswith(BLANK) or self._is_here(node.value))

    def _is_here(self, url: str) -> bool:
        return address_of(without_fragment(url)) in self._addresses
