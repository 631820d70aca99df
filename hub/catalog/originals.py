"""The local files that documents were read from."""

from collections.abc import Iterable
from typing import NamedTuple

from pyoxigraph import NamedNode, Store

from hub.catalog.graphs import values
from hub.catalog.sources import stored_source
from hub.store.generations import Generation
from hub.vocabulary import MH


class Original(NamedTuple):
    url: str
    path: str
    """From below the ingested folder. Empty if an earlier release read it."""
    format: str | None
    file_key: str
    content_hash: str


def originals_of(store: Store, document: str) -> list[Original]:
    """One for each copy. A part, such as a message in an mbox, has its container."""
    found = {}
    for url in (document, *sorted(values(store, NamedNode(document), MH.alias))):
        source = stored_source(store, url)
        if source and source.part_of:
            source = stored_source(store, source.part_of)
        if source and source.file_key and source.content_hash:
            path = "/".join(filter(None, (source.folder, source.file_name)))
            found[source.url] = Original(
                source.url,
                path if source.file_name else "",
                source.format,
                source.file_key,
                source.content_hash,
            )
    return list(found.values())


def originals_in(generation: Generation, documents: Iterable[str]) -> dict[str, list[Original]]:
    return {document: originals_of(generation.store, document) for document in documents}
