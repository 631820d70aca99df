"""Reading records' linked aspects back, for those who show them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

from pyoxigraph import Literal, NamedNode, Store

from hub.catalog.graphs import Properties, least, properties, subjects
from hub.catalog.records.basis import Basis
from hub.vocabulary import MH, RDFS

KEYWORD_SEPARATOR = "; "
"""Within mh:keywordList. No keyword holds a semicolon."""
_LINKED = Literal(Basis.LINKED)


@dataclass(frozen=True, order=True)
class Filing:
    source: str
    headings: str


@dataclass(frozen=True)
class StoredAspect:
    rank: int
    label: str
    keywords: list[str]
    independent_collections: int
    weight: float
    sources: list[str]
    """Every collection, copies too."""
    filings: list[Filing]


@dataclass(frozen=True)
class SeenPage:
    target: str
    title: str | None
    aspects: list[StoredAspect]


class StoredAspects:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._filing = lru_cache(65536)(partial(_read_filing, store))

    def at(self, address: str) -> SeenPage | None:
        """None if the hub has no record at that address."""
        return next(map(self._page, subjects(self._store, MH.key, Literal(address))), None)

    def all(self) -> Iterator[SeenPage]:
        """The pages that have a linked aspect, by IRI."""
        linked = subjects(self._store, MH.basis, _LINKED)
        iris = {page.value for node in linked for page in subjects(self._store, MH.aspect, node)}
        return (self._page(NamedNode(iri)) for iri in sorted(iris))

    def _page(self, document: NamedNode) -> SeenPage:
        record = properties(self._store, document)
        stored = (properties(self._store, NamedNode(node.value)) for node in record[MH.aspect])
        linked = [found for found in stored if _LINKED in found[MH.basis]]
        linked.sort(key=lambda found: int(found[MH.rank][0].value))
        aspects = [self._aspect(rank, found) for rank, found in enumerate(linked, 1)]
        return SeenPage(document.value, least(record, MH.title), aspects)

    def _aspect(self, rank: int, found: Properties) -> StoredAspect:
        filings = sorted({self._filing(section.value) for section in found[MH.restsOn]})
        return StoredAspect(
            rank,
            found[RDFS.label][0].value,
            found[MH.keywordList][0].value.split(KEYWORD_SEPARATOR),
            int(found[MH.independentCollections][0].value),
            float(found[MH.weight][0].value),
            sorted({filing.source for filing in filings}),
            filings,
        )


def _read_filing(store: Store, section: str) -> Filing:
    found = properties(store, NamedNode(section))
    return Filing(found[MH.collection][0].value, found[MH.headingPath][0].value)
