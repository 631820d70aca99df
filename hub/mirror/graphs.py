"""The graphs of a mirror: the hub's named graphs, and its default graph in parts.

Other stores' default graphs are no real merge, so ours goes there as named graphs. The Graph Store
Protocol can only replace a whole graph, so it is cut into parts, with a document's nodes together.
"""

import re
from collections.abc import Iterator
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO

from pyoxigraph import NamedNode, RdfFormat, Store

from hub.catalog.graphs import DEFAULT, subjects
from hub.catalog.terms import digest
from hub.vocabulary import HUB_IRI, MH, RDF, VOID

MERGE = f"{HUB_IRI}merge"
"""This graph lists the named graphs, and then the parts, each as a void:subset."""
NAMED_GRAPH = NamedNode("http://www.w3.org/ns/sparql-service-description#namedGraph")
HEADING = f"<{MERGE}> {RDF.type} {VOID.Dataset} .\n".encode()
"""The listing's first line. With no parts after it, it says that a push is not finished."""
_DOCUMENTS_A_PART = 1000
_MOST_PARTS = 256
_MINTED = re.compile(rf"{HUB_IRI}[\w-]+:([0-9a-f]{{24}})\b")


def mirrored_graphs(store: Store) -> Iterator[tuple[str, IO[bytes]]]:
    """Each name with its N-Triples, which last until the next is asked for. The listing is last."""
    with TemporaryFile() as file:
        for graph in store.named_graphs():
            file.seek(0)
            file.truncate()
            store.dump(file, RdfFormat.N_TRIPLES, from_graph=graph)
            yield graph.value, file
    with ExitStack() as files:
        parts = [files.enter_context(TemporaryFile()) for _ in range(_part_count(store))]
        for quad in store.quads_for_pattern(None, None, None, DEFAULT):
            parts[_owner(quad.subject) % len(parts)].write(f"{quad} .\n".encode())
        listing = files.enter_context(TemporaryFile())
        listing.write(HEADING)
        for name in sorted(map(str, store.named_graphs())):
            listing.write(f"<{MERGE}> {NAMED_GRAPH} {name} .\n".encode())
        for number, part in enumerate(parts):
            listing.write(f"<{MERGE}> {VOID.subset} <{MERGE}:{number}> .\n".encode())
            yield f"{MERGE}:{number}", part
        yield MERGE, listing


def _part_count(store: Store) -> int:
    """A power of four, so that it seldom changes."""
    documents, count = len(subjects(store, RDF.type, MH.Document)), 4
    while count < _MOST_PARTS and documents > count * _DOCUMENTS_A_PART:
        count *= 4
    return count


def _owner(subject: object) -> int:
    """A minted IRI holds the digest of its document's URL."""
    iri = subject.value if isinstance(subject, NamedNode) else ""
    minted = _MINTED.match(iri)
    return int(minted[1] if minted else digest(iri), 16)
