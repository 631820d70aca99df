"""Microdata as RDF, after the W3C note "Microdata to RDF", second edition."""

import re
from collections import deque
from collections.abc import Iterator
from functools import cached_property
from urllib.parse import quote

from pyoxigraph import BlankNode, Literal, NamedNode, Quad
from selectolax.lexbor import LexborHTMLParser, LexborNode

from ingest.readers.rdf.terms import TYPE, XSD, Resource, Term, iri, temporal, text
from ingest.urls import without_fragment

_URL_ATTRIBUTES = {
    **dict.fromkeys(("a", "area", "link"), "href"),
    **dict.fromkeys(("audio", "embed", "iframe", "img", "source", "track", "video"), "src"),
    "object": "data",
}
# The note's registry: vocabularies that a type's last step does not reveal, and one inference.
_VOCABULARIES = (
    "http://schema.org/",
    "https://schema.org/",
    "http://microformats.org/profile/hcard",
)
_ALSO_A_TYPE = {"http://schema.org/additionalType", "https://schema.org/additionalType"}
_NUMBER = re.compile(r"(?P<integer>[+-]?\d+)|(?P<double>[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?)")
# With itemref, a small page could make every item share every property.
_MOST_STATEMENTS = 200_000


def read_microdata(tree: LexborHTMLParser, base: str, warnings: list[str]) -> list[Quad]:
    quads: list[Quad] = []
    for quad in _Items(tree, base).statements():
        if len(quads) == _MOST_STATEMENTS:
            warnings.append(f"the microdata was not read: over {_MOST_STATEMENTS:,} statements")
            return []
        quads.append(quad)
    return quads


class _Items:
    def __init__(self, tree: LexborHTMLParser, base: str) -> None:
        self._tree, self._base = tree, base
        self._subjects: dict[int, Resource] = {}
        self._languages: dict[int, str] = {}
        self._waiting: deque[tuple[LexborNode, str | None]] = deque()

    def statements(self) -> Iterator[Quad]:
        for item in self._tree.css("[itemscope]"):
            if self._is_top_level(item):
                self._subject(item, None)
            while self._waiting:
                yield from self._describe(*self._waiting.popleft())

    def _is_top_level(self, item: LexborNode) -> bool:
        """Or a typed property that no item has claimed, as themes often leave one."""
        is_property = "itemprop" in item.attrs or "itemprop-reverse" in item.attrs
        return not is_property or "itemtype" in item.attrs

    def _subject(self, item: LexborNode, vocabulary: str | None) -> Resource:
        """An item is described once, however often it is met; so a cycle of itemrefs ends."""
        if item.mem_id not in self._subjects:
            name = item.attrs.get("itemid")
            self._subjects[item.mem_id] = (name and iri(name, self._base)) or BlankNode()
            self._waiting.append((item, vocabulary))
        return self._subjects[item.mem_id]

    def _describe(self, item: LexborNode, vocabulary: str | None) -> Iterator[Quad]:
        subject = self._subjects[item.mem_id]
        types = [type for name in item.attrs.sget("itemtype").split() if (type := iri(name))]
        yield from (Quad(subject, TYPE, type) for type in types)
        vocabulary = _vocabulary(types[0].value) if types else vocabulary
        for element in self._properties(item):
            value = self._value(element, vocabulary)
            if value is None:
                continue
            for predicate in self._predicates(element.attrs.sget("itemprop"), vocabulary):
                yield Quad(subject, predicate, value)
                if predicate.value in _ALSO_A_TYPE:
                    yield Quad(subject, TYPE, value)
            if not isinstance(value, Literal):
                names = element.attrs.sget("itemprop-reverse")
                yield from (Quad(value, p, subject) for p in self._predicates(names, vocabulary))

    def _properties(self, item: LexborNode) -> Iterator[LexborNode]:
        referred = [self._ids[id] for id in item.attrs.sget("itemref").split() if id in self._ids]
        pending, seen = [*item.iter(), *referred][::-1], {item.mem_id}
        while pending:
            element = pending.pop()
            if not element.is_element_node or element.mem_id in seen:
                continue
            seen.add(element.mem_id)
            attributes = element.attrs
            if "itemprop" in attributes or "itemprop-reverse" in attributes:
                yield element
            if "itemscope" not in attributes:
                pending += [*element.iter()][::-1]

    @cached_property
    def _ids(self) -> dict[str | None, LexborNode]:
        return {element.id: element for element in reversed(self._tree.css("[id]"))}

    def _predicates(self, names: str, vocabulary: str | None) -> Iterator[NamedNode]:
        for name in names.split():
            fragment = f"{without_fragment(self._base)}#{quote(name)}"
            if predicate := iri(name) or iri(vocabulary + name if vocabulary else fragment):
                yield predicate

    def _value(self, element: LexborNode, vocabulary: str | None) -> Term | None:
        attributes, tag = element.attrs, element.tag
        if "itemscope" in attributes:
            return self._subject(element, vocabulary)
        if tag in _URL_ATTRIBUTES and _URL_ATTRIBUTES[tag] in attributes:
            return iri(attributes.sget(_URL_ATTRIBUTES[tag]), self._base)
        if tag in ("data", "meter"):
            value = attributes.sget("value")
            number = _NUMBER.fullmatch(value) if value.isascii() else None
            return Literal(value, datatype=number and NamedNode(f"{XSD}{number.lastgroup}"))
        language = self._language(element)
        if "content" in attributes:
            return text(attributes.sget("content"), language)
        if tag == "time":
            return temporal(attributes.get("datetime") or element.text(), language)
        return text(element.text(), language)

    def _language(self, element: LexborNode) -> str:
        path: list[int] = []
        node: LexborNode | None = element
        language = None
        while language is None and node and node.is_element_node:
            path.append(node.mem_id)
            language = self._languages.get(node.mem_id, node.attrs.get("lang"))
            node = node.parent
        self._languages.update(dict.fromkeys(path, language or ""))
        return language or ""


def _vocabulary(type: str) -> str:
    known = next((prefix for prefix in _VOCABULARIES if type.startswith(prefix)), None)
    vocabulary = known or type[: max(type.rfind("/"), type.rfind("#")) + 1] or type
    return vocabulary if vocabulary.endswith(("/", "#")) else f"{vocabulary}#"
