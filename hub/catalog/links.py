"""A link collection as triples, and back. They hold all that aspects are made from."""

import json
import struct
from base64 import b64decode, b64encode
from collections.abc import Iterator
from functools import lru_cache
from sys import intern
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode, Store

from hub.catalog.graphs import properties, subjects
from hub.catalog.terms import Statement, mint
from hub.vocabulary import MH, RDF, XSD
from ingest.aspects.link import Links
from ingest.aspects.opinion import Collection, Opinion, Weights
from ingest.aspects.sketch import Sketch
from ingest.aspects.weighing import opinions_of

_CACHED_SECTIONS = 32768
_CACHED_COLLECTIONS = 16384


def describe_links(url: str, links: Links) -> Iterator[Statement]:
    """The object of each mh:target gets a record."""
    opinions = opinions_of(url, links)
    if opinions:
        yield from _describe_collection(opinions[0].collection)
    for section, opinion in zip(links.sections, opinions, strict=True):
        node = section_iri(opinion)
        yield from _describe_opinion(node, opinion)
        for number, entry in enumerate(section.entries, 1):
            link = mint("link", url, opinion.number, number)
            yield link, MH.filedUnder, node
            yield link, MH.target, NamedNode(entry.url)
            if entry.name:
                yield link, MH.linkText, Literal(entry.name)
            if entry.description:
                yield link, MH.linkDescription, Literal(entry.description)


def section_iri(opinion: Opinion) -> NamedNode:
    return mint("link-section", opinion.collection.url, opinion.number)


class StoredLink(NamedTuple):
    opinion: Opinion
    name: str
    description: str


class StoredLinks:
    """Reads links back. It caches, so the sources must not change while it lives."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._opinion = lru_cache(_CACHED_SECTIONS)(self._read_opinion)
        self._collection = lru_cache(_CACHED_COLLECTIONS)(self._read_collection)

    def to(self, target: NamedNode) -> Iterator[StoredLink]:
        for link in subjects(self._store, MH.target, target):
            said = self._values(link.value)
            yield StoredLink(
                self._opinion(said[MH.filedUnder]),
                said.get(MH.linkText, ""),
                said.get(MH.linkDescription, ""),
            )

    def _read_opinion(self, section: str) -> Opinion:
        said = self._values(section)
        return Opinion(
            self._collection(said[MH.collection]),
            int(section.rpartition(":")[2]),
            said[MH.headingPath],
            said.get(MH.sectionLabel, ""),
            json.loads(said[MH.keywordWeights]),
            {intern(term): weight for term, weight in json.loads(said[MH.termWeights]).items()},
            _sketch(said[MH.orderSketch]),
        )

    def _read_collection(self, url: str) -> Collection:
        said = self._values(url)
        sketches = _sketch(said[MH.targetSketch]), _sketch(said[MH.filingSketch])
        return Collection(url, int(said[MH.targetCount]), *sketches)

    def _values(self, iri: str) -> dict[NamedNode, str]:
        found = properties(self._store, NamedNode(iri))
        return {predicate: values[0].value for predicate, values in found.items()}


def _json_literal(weights: Weights) -> Literal:
    text = json.dumps(weights, ensure_ascii=False, separators=(",", ":"))
    return Literal(text, datatype=RDF.JSON)


def _describe_collection(collection: Collection) -> Iterator[Statement]:
    node = NamedNode(collection.url)
    yield node, RDF.type, MH.LinkCollection
    yield node, MH.targetCount, Literal(collection.size)
    yield node, MH.targetSketch, _sketch_literal(collection.targets)
    yield node, MH.filingSketch, _sketch_literal(collection.filings)


def _describe_opinion(node: NamedNode, opinion: Opinion) -> Iterator[Statement]:
    yield node, RDF.type, MH.LinkSection
    yield node, MH.collection, NamedNode(opinion.collection.url)
    yield node, MH.headingPath, Literal(opinion.path)
    if opinion.label:
        yield node, MH.sectionLabel, Literal(opinion.label)
    yield node, MH.keywordWeights, _json_literal(opinion.keywords)
    yield node, MH.termWeights, _json_literal(opinion.terms)
    yield node, MH.orderSketch, _sketch_literal(opinion.order)


def _sketch_literal(sketch: Sketch) -> Literal:
    data = struct.pack(f">{len(sketch)}I", *sketch)
    return Literal(b64encode(data).decode(), datatype=XSD.base64Binary)


def _sketch(text: str) -> Sketch:
    data = b64decode(text)
    return struct.unpack(f">{len(data) // 4}I", data)
