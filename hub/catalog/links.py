"""A link collection as triples, and back. They hold all that aspects are made from."""

import json
import struct
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from functools import lru_cache
from sys import intern
from typing import NamedTuple
from weakref import WeakValueDictionary

from pyoxigraph import Literal, NamedNode, Store

from hub.catalog.graphs import least, properties, subjects, values
from hub.catalog.terms import Statement, mint
from hub.vocabulary import MH, RDF, XSD
from ingest.aspects.link import Links
from ingest.aspects.opinion import Collection, Opinion, Weights
from ingest.aspects.sketch import Sketch
from ingest.aspects.weighing import opinions_of

CACHED_SECTIONS = 32768
_shared_float = lru_cache(maxsize=4096)(float)

Wording = Mapping[str, tuple[str, str]]
"""Each target's name and description. Links are many, so they have no nodes of their own."""


def describe_links(url: str, links: Links) -> Iterator[Statement]:
    """The object of each mh:target gets a record."""
    opinions = opinions_of(url, links)
    if opinions:
        yield from _describe_collection(opinions[0].collection)
    for section, opinion in zip(links.sections, opinions, strict=True):
        node = section_iri(opinion)
        wording: Wording = {entry.url: (entry.name, entry.description) for entry in section.entries}
        yield from _describe_opinion(node, opinion)
        yield node, MH.linkWording, _json_literal(wording)
        yield from ((node, MH.target, NamedNode(target)) for target in wording)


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
        self._section = lru_cache(CACHED_SECTIONS)(self._read_section)
        self._collections: WeakValueDictionary[str, Collection] = WeakValueDictionary()

    def to(self, target: NamedNode) -> Iterator[StoredLink]:
        for section in subjects(self._store, MH.target, target):
            opinion, wording = self._section(section)
            yield StoredLink(opinion, *wording[target.value])

    def _read_section(self, section: NamedNode) -> tuple[Opinion, Wording]:
        said = properties(self._store, section)

        def text(property: NamedNode) -> str:
            return least(said, property) or ""

        opinion = Opinion(
            self._collection(text(MH.collection)),
            int(section.value.rpartition(":")[2]),
            text(MH.headingPath),
            text(MH.sectionLabel),
            _weights(text(MH.keywordWeights)),
            _weights(text(MH.termWeights)),
            _sketch(text(MH.orderSketch)),
        )
        return opinion, json.loads(text(MH.linkWording))

    def _collection(self, url: str) -> Collection:
        if not (collection := self._collections.get(url)):
            size, targets, filings = (
                values(self._store, NamedNode(url), property)[0]
                for property in (MH.targetCount, MH.targetSketch, MH.filingSketch)
            )
            collection = Collection(url, int(size), _sketch(targets), _sketch(filings))
            self._collections[url] = collection
        return collection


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


def _json_literal(value: Mapping[str, object]) -> Literal:
    return Literal(json.dumps(value, ensure_ascii=False, separators=(",", ":")), datatype=RDF.JSON)


def _weights(text: str) -> Weights:
    """Thousands of sections are kept at once, so they share their strings and numbers."""
    weights = json.loads(text, parse_float=_shared_float)
    return dict(zip(map(intern, weights), weights.values(), strict=True))


def _sketch_literal(sketch: Sketch) -> Literal:
    data = struct.pack(f">{len(sketch)}I", *sketch)
    return Literal(b64encode(data).decode(), datatype=XSD.base64Binary)


def _sketch(text: str) -> Sketch:
    data = b64decode(text)
    return struct.unpack(f">{len(data) // 4}I", data)
