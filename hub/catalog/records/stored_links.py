"""Reading link collections back from their triples."""

import json
import struct
from base64 import b64decode
from collections.abc import Iterator, Mapping, MutableMapping
from functools import lru_cache, partial
from sys import intern
from typing import NamedTuple
from weakref import WeakValueDictionary

from pyoxigraph import NamedNode, Store

from hub.catalog.graphs import least, properties, subjects, values
from hub.catalog.terms import mint
from hub.vocabulary import MH
from ingest.aspects.opinion import Collection, Opinion, Weights
from ingest.aspects.sketch import Sketch

HEADING_SEPARATOR = " › "
"""Within mh:listedUnder."""
CACHED_SECTIONS = 32768
_shared_float = lru_cache(maxsize=4096)(float)

Wording = Mapping[str, tuple[str, str]]
"""Each target's name and description. Links are many, so they have no nodes of their own."""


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
        # Not a method: that would make a cycle, which keeps the store open.
        read = partial(_read_section, store, WeakValueDictionary())
        self._section = lru_cache(CACHED_SECTIONS)(read)

    def to(self, target: NamedNode) -> Iterator[StoredLink]:
        for section in subjects(self._store, MH.target, target):
            opinion, wording = self._section(section)
            yield StoredLink(opinion, *wording[target.value])


def _read_section(
    store: Store, known: MutableMapping[str, Collection], section: NamedNode
) -> tuple[Opinion, Wording]:
    said = properties(store, section)

    def text(property: NamedNode) -> str:
        return least(said, property) or ""

    opinion = Opinion(
        _collection(store, known, text(MH.collection)),
        int(section.value.rpartition(":")[2]),
        text(MH.headingPath),
        text(MH.sectionLabel),
        _weights(text(MH.keywordWeights)),
        _weights(text(MH.termWeights)),
        _sketch(text(MH.orderSketch)),
    )
    return opinion, json.loads(text(MH.linkWording))


def _collection(store: Store, known: MutableMapping[str, Collection], url: str) -> Collection:
    if not (collection := known.get(url)):
        size, targets, filings = (
            values(store, NamedNode(url), property)[0]
            for property in (MH.targetCount, MH.targetSketch, MH.filingSketch)
        )
        collection = Collection(url, int(size), _sketch(targets), _sketch(filings))
        known[url] = collection
    return collection


def _weights(text: str) -> Weights:
    """Thousands of sections are kept at once, so they share their strings and numbers."""
    weights = json.loads(text, parse_float=_shared_float)
    return dict(zip(map(intern, weights), weights.values(), strict=True))


def _sketch(text: str) -> Sketch:
    data = b64decode(text)
    return struct.unpack(f">{len(data) // 4}I", data)
