"""Local files that have the same bytes."""

from pyoxigraph import Literal, NamedNode, Quad, Store

from hub.catalog.graphs import inferred_graph, subjects, values
from hub.catalog.records.stored_text import passages_of
from hub.vocabulary import DS, MH

_LEAST_WEIGHT = 50
"""Of letters and digits, in bytes, so that Japanese needs fewer. A stub has less."""


def copies_of(store: Store, content_hash: str) -> list[str]:
    """The URLs of the files with these bytes that say enough to be one document."""
    files = subjects(store, MH.contentHash, Literal(content_hash))
    if len(files) < 2:
        return []
    return sorted(file.value for file in files if _is_local(store, file) and _has_text(store, file))


def _is_local(store: Store, file: NamedNode) -> bool:
    return Quad(file, MH.origin, Literal("file"), inferred_graph(file.value)) in store


def _has_text(store: Store, file: NamedNode) -> bool:
    texts = values(store, file, DS.docTitle, inferred_graph(file.value))
    texts += (passage.heading + passage.text for passage in passages_of(store, file))
    weight = 0
    for letter in (each for text in texts for each in text if each.isalnum()):
        if (weight := weight + len(letter.encode())) >= _LEAST_WEIGHT:
            return True
    return False
