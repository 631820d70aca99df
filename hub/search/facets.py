"""Exact counts for the facets.

A facet is counted without its own filter, so that its other values can still be chosen.
"""

from dataclasses import replace
from typing import Any, TypedDict

from pyoxigraph import Store
from tantivy import Query, Searcher

from hub.catalog.graphs import values
from hub.catalog.shared_nodes import CREATORS, KEYWORDS
from hub.catalog.terms import mint
from hub.search.matching import query_of
from hub.search.request import Search, key_of

_ALL = 2**31
_YEARS = 10_000
_FROM_EACH_SEGMENT = 400
_SHARED = {"creator": CREATORS, "aspect": KEYWORDS}


class Bucket(TypedDict):
    value: str
    """What the facet's filter takes."""
    count: int


def count_facet(searcher: Searcher, store: Store, search: Search, facet: str) -> list[Bucket]:
    if facet == "year":
        years, _ = _terms(searcher, query_of(search.without("date")), facet, _YEARS)
        return [Bucket(value=f"{year:04}", count=count) for year, count in sorted(years.items())]
    if facet == "month":
        return _months(searcher, search)
    query = query_of(search.without(facet))
    counts = _commonest(searcher, query, facet, search.facet_size)
    typed = {key_of(facet, value): value for value in search.chosen.get(facet, ())}
    if unlisted := sorted(typed.keys() - counts.keys()):
        found, _ = _terms(searcher, query, facet, len(unlisted), include=unlisted)
        counts |= dict.fromkeys(unlisted, 0) | found
    buckets = [
        Bucket(value=_label(store, facet, key) or typed.get(key, key), count=count)
        for key, count in counts.items()
    ]
    return sorted(buckets, key=lambda bucket: (-bucket["count"], bucket["value"]))


def _months(searcher: Searcher, search: Search) -> list[Bucket]:
    """Only once the range lies within one year."""
    if not (search.since and search.until and (year := search.since[:4]) == search.until[:4]):
        return []
    months, _ = _terms(searcher, query_of(replace(search, since=year, until=year)), "month", 12)
    return [
        Bucket(value=f"{year}-{m % 100:02}", count=count) for m, count in sorted(months.items())
    ]


def _commonest(searcher: Searcher, query: Query, field: str, size: int) -> dict[Any, int]:
    """Naming every value of every segment is slow, so each first gives only its commonest."""
    if not size:
        return {}
    rough, error = _terms(searcher, query, field, 4 * size, max(_FROM_EACH_SEGMENT, 8 * size))
    ranked = _ranked(rough)
    if error:  # each count may be short by this much, so those near the top are counted again
        is_settled = len(ranked) > size and ranked[-1][1] + error < ranked[size - 1][1]
        only: dict[str, Any] = {"include": list(rough)} if is_settled else {}
        ranked = _ranked(_terms(searcher, query, field, 4 * size, **only)[0])
    return dict(ranked[:size])


def _ranked(counts: dict[Any, int]) -> list[tuple[Any, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def _terms(
    searcher: Searcher, query: Query, field: str, size: int, segment_size: int = _ALL, **more: Any
) -> tuple[dict[Any, int], int]:
    """The counts, and the most by which one of them may be short."""
    terms = {"field": field, "size": size, "segment_size": segment_size, **more}
    found = searcher.aggregate(query, {"facet": {"terms": terms}})["facet"]
    counts = {bucket["key"]: bucket["doc_count"] for bucket in found["buckets"]}
    return counts, found.get("doc_count_error_upper_bound", 0)


def _label(store: Store, facet: str, key: str) -> str | None:
    shared = _SHARED.get(facet)
    return min(values(store, mint(shared.kind, key), shared.label), default=None) if shared else key
