"""What a document's declarations say of its own work, as against those that it cites or lists."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pyoxigraph import Literal, NamedNode

from ingest.declaration import Declaration
from ingest.readers.rdf.terms import BIBO, DC, DCTERMS, PRISM, RDF, XHV
from ingest.urls import absolute, address_of, is_web, without_fragment
from ingest.values.names import full_name
from ingest.values.text import letters, plain

NAMESPACES = {
    "article": "http://ogp.me/ns/article#",
    "bibo": BIBO,
    "dc": DC,
    "dcterms": DCTERMS,
    "foaf": "http://xmlns.com/foaf/0.1/",
    "og": "http://ogp.me/ns#",
    "prism": PRISM,
    "rdf": RDF,
    "schema": "http://schema.org/",
    "xhv": XHV,
}
_PREFIXES = {
    spelling: prefix
    for prefix, namespace in NAMESPACES.items()
    for spelling in (namespace, namespace.replace("http:", "https:"))
}
_NAMESPACE = re.compile(".*[/#]")

# A work is known by having these, so that every subclass of CreativeWork is one, old or new.
_OF_WORKS = {
    *("schema:headline", "schema:author", "schema:creator", "schema:datePublished"),
    *("schema:dateCreated", "schema:dateModified", "schema:uploadDate"),
}
# The site, and what surrounds a work, have them too.
_FITTING = re.compile(
    r"schema:(?:WebSite|Blog|Periodical|Newspaper|\w*Comments?|Answer|ImageObject|\w*Rating"
    r"|WP\w+|WebPageElement|SiteNavigationElement|\w*Organization|Person)"
)
_WEB_PAGE = re.compile(r"schema:(?:\w+Page|\w+Gallery|RealEstateListing)")
_LOCATIONS = ("schema:mainEntityOfPage", "schema:url")
_MAIN_TOPICS = ("schema:mainEntity", "foaf:primaryTopic")
# These lead from a part or a comment up to the work, so they do not make it a cited one.
_UPWARDS = ("schema:isPartOf", "schema:parentItem", "schema:encodesCreativeWork")
_TITLES = ("schema:headline", "schema:name")
_PAGE_TITLES = ("og:title", "xhv:title", "dcterms:title", "dc:title")
_LONGEST_VALUE = 2000

Node = Any


class OwnWork:
    """The document itself, and the nodes that stand for it. Properties go by prefixed names."""

    def __init__(
        self,
        declarations: Iterable[Declaration],
        url: str,
        canonical: str | None = None,
        title: str = "",
    ) -> None:
        self._url, self._page = url, NamedNode(url)
        self._graph: dict[Node, dict[str, dict[Node, str]]] = {}
        self._nested: set[Node] = set()
        for declaration in declarations:
            for node, predicate, value, _ in declaration.statements:
                self._add(node, _prefixed(predicate.value), value, declaration.syntax)
        stated = canonical or next(iter(self._texts(self._page, "og:url")), "")
        self.address = (stated and absolute(stated, url)) or url
        """Where the document says that it is published."""
        self._addresses = {address_of(url), address_of(self.address)}
        self._shown = [letters(each) for each in (title, *self._texts(self._page, *_PAGE_TITLES))]
        works = [node for node in self._graph if self._is_work(node)]
        pages = [node for node in works if self._is_a(node, _WEB_PAGE)]
        self._works = self._own([node for node in works if not self._is_a(node, _WEB_PAGE)])
        self._nodes = list(dict.fromkeys([*self._works, self._page, *self._own(pages)]))

    def values(self, name: str) -> Iterator[tuple[str, str]]:
        """The syntax and the text of each value, in order. A person or a body gives its name."""
        # A web page's name is its `<title>` over again.
        nodes = self._works if name == "schema:name" else self._nodes
        seen: set[Node] = set()
        for node in nodes:
            for value, syntax in self._graph.get(node, {}).get(name, {}).items():
                for member in self._members(value, name, seen):
                    if text := self._name(member):
                        yield syntax, text[:_LONGEST_VALUE]

    def _add(self, node: Node, name: str, value: Node, syntax: str) -> None:
        self._graph.setdefault(node, {}).setdefault(name, {}).setdefault(value, syntax)
        if name not in (*_MAIN_TOPICS, *_LOCATIONS, *_UPWARDS) and value != node:
            self._nested.add(value)

    def _objects(self, node: Node, *names: str) -> list[Node]:
        properties = self._graph.get(node, {})
        return [value for name in names for value in properties.get(name, ())]

    def _texts(self, node: Node, *names: str) -> list[str]:
        values = self._objects(node, *names)
        return [plain(value.value) for value in values if isinstance(value, Literal)]

    def _is_a(self, node: Node, kind: re.Pattern[str]) -> bool:
        types = (each for each in self._objects(node, "rdf:type") if isinstance(each, NamedNode))
        return any(kind.fullmatch(_prefixed(each.value)) for each in types)

    def _is_work(self, node: Node) -> bool:
        return not _OF_WORKS.isdisjoint(self._graph[node]) and not self._is_a(node, _FITTING)

    def _own(self, works: Sequence[Node]) -> list[Node]:
        """One work, perhaps in several syntaxes; or none, if the page lists several."""
        here = [node for node in works if self._says_it_is_here(node)]
        free = [node for node in works if node not in self._nested]
        shown = [node for node in (*here, *free) if self._is_shown(node)]
        near = [node for node in free if not self._is_elsewhere(node)]
        # Beside a video or an application, the article is the one with a headline.
        articles = [node for node in near if self._objects(node, "schema:headline")]
        for nodes in (here, shown, articles, near):
            titles = {titles[0] for node in nodes if (titles := self._titles(node))}
            if len(titles) == 1 or len(nodes) == 1:
                return list(dict.fromkeys(nodes))
        return []

    def _titles(self, node: Node) -> list[str]:
        return [key for title in self._texts(node, *_TITLES) if (key := letters(title))]

    def _is_shown(self, node: Node) -> bool:
        titles = self._titles(node)
        return any(
            title in shown and len(title) * 3 > len(shown)
            for title in titles[:2]
            for shown in self._shown[:5]
        )

    def _locations(self, node: Node) -> list[str]:
        terms = self._objects(node, *_LOCATIONS) or [node]
        written = (each.value for each in terms if isinstance(each, NamedNode | Literal))
        return [url for each in written if (url := absolute(each, self._url))]

    def _says_it_is_here(self, node: Node) -> bool:
        urls = self._locations(node)
        return any("#" not in url and address_of(url) in self._addresses for url in urls)

    def _is_elsewhere(self, node: Node) -> bool:
        urls = {address_of(without_fragment(url)) for url in self._locations(node)}
        # A saved file may not know its address. Then only a title of its own speaks against one.
        can_tell = is_web(self.address) or any(self._shown)
        return can_tell and bool(urls) and self._addresses.isdisjoint(urls)

    def _members(self, value: Node, name: str, seen: set[Node]) -> Iterator[Node]:
        """A list stands for its items, and a `schema:Role` for its value of the same property."""
        waiting = [value]
        while waiting:
            if (node := waiting.pop()) not in seen:
                seen.add(node)
                if inner := self._objects(node, "rdf:first", "rdf:rest", name):
                    waiting += reversed(inner)
                else:
                    yield node

    def _name(self, node: Node) -> str:
        if isinstance(node, Literal):
            return node.value
        whole = self._texts(node, "schema:name", "foaf:name")
        given = self._texts(node, "schema:givenName", "foaf:givenName")
        family = self._texts(node, "schema:familyName", "foaf:familyName")
        return next(filter(None, whole), "") or full_name(" ".join(given), " ".join(family))


def _prefixed(iri: str) -> str:
    namespace = _NAMESPACE.match(iri)
    prefix = namespace and _PREFIXES.get(namespace[0])
    return f"{prefix}:{iri[namespace.end() :]}" if namespace and prefix else iri
