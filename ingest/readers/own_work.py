"""What a document's declarations plainly say of its own work, for the analyser's hints.

It knows no classes and leaves out all that is doubtful. The hub's records, which do know them, read
the same declarations in full.
"""

import re
from collections.abc import Iterable, Iterator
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

_LOCATIONS = ("schema:mainEntityOfPage", "schema:url")
# Any other property makes its value a cited or a listed work.
_NOT_CITING = {
    *_LOCATIONS,
    *("schema:mainEntity", "foaf:primaryTopic"),
    *("schema:isPartOf", "schema:parentItem", "schema:encodesCreativeWork"),
}
_LONGEST_VALUE = 2000

Node = Any


class OwnWork:
    """The document itself, and its one article. Properties go by prefixed names."""

    def __init__(
        self,
        declarations: Iterable[Declaration],
        url: str,
        canonical: str | None = None,
        title: str = "",
    ) -> None:
        self._url, page = url, NamedNode(url)
        self._graph: dict[Node, dict[str, dict[Node, str]]] = {}
        cited: set[Node] = set()
        for declaration in declarations:
            for node, predicate, value, _ in declaration.statements:
                name = _prefixed(predicate.value)
                values = self._graph.setdefault(node, {}).setdefault(name, {})
                values.setdefault(value, declaration.syntax)
                if name not in _NOT_CITING and value != node:
                    cited.add(value)
        stated = canonical or next(iter(self._texts(page, "og:url")), "")
        self.address = (stated and absolute(stated, url)) or url
        """Where the document says that it is published."""
        articles = {
            node: letters(headlines[0])
            for node in self._graph
            if node not in cited and (headlines := self._texts(node, "schema:headline"))
            if self._is_titled(node, title) or not self._is_elsewhere(node)
        }
        # One article may be declared in several syntaxes. Several are a list.
        self._nodes = [*articles, page] if len(set(articles.values())) == 1 else [page]

    def values(self, name: str) -> Iterator[tuple[str, str]]:
        """The syntax and the text of each value, in order. A person or a body gives its name."""
        seen: set[Node] = set()
        for node in self._nodes:
            for value, syntax in self._graph.get(node, {}).get(name, {}).items():
                for member in self._members(value, name, seen):
                    if text := self._name(member):
                        yield syntax, text[:_LONGEST_VALUE]

    def _objects(self, node: Node, *names: str) -> list[Node]:
        properties = self._graph.get(node, {})
        return [value for name in names for value in properties.get(name, ())]

    def _texts(self, node: Node, *names: str) -> list[str]:
        values = self._objects(node, *names)
        return [plain(value.value) for value in values if isinstance(value, Literal)]

    def _is_titled(self, node: Node, title: str) -> bool:
        """Then another URL is only its permanent one, or that of its first printing."""
        return letters(title) in map(letters, self._texts(node, "schema:headline", "schema:name"))

    def _is_elsewhere(self, node: Node) -> bool:
        if not is_web(self.address):  # a saved file cannot tell
            return False
        terms = self._objects(node, *_LOCATIONS) or [node]
        written = (each.value for each in terms if isinstance(each, NamedNode | Literal))
        urls = filter(None, (absolute(each, self._url) for each in written))
        addresses = {address_of(without_fragment(url)) for url in urls}
        return bool(addresses) and addresses.isdisjoint(map(address_of, (self._url, self.address)))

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
