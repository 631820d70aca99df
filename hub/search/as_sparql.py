"""A search as a SPARQL query that gives the same documents."""

from collections.abc import Iterator

from pyoxigraph import Literal

from hub.search.request import Search
from hub.vocabulary import PREFIXES
from ingest.values.dates import first_day, last_day

_PATTERNS = {
    "creator": "?creator mh:nameKey {} . ?doc mh:creator ?creator .",
    "aspect": "?keyword mh:keywordKey {} . ?aspect mh:keyword ?keyword . ?doc mh:aspect ?aspect .",
    "site": "?doc mh:site {} .",
    "format": "?doc mh:format {} .",
    "language": "?doc mh:language {} .",
}


def as_sparql(search: Search) -> str:
    is_ranked = search.words and search.sort == "relevance"
    lines = [
        *(f"PREFIX {prefix}: <{PREFIXES[prefix]}>" for prefix in ("mh", "xsd")),
        "SELECT DISTINCT ?doc ?title ?creators ?date",
        "WHERE {",
        *(f"  {line}" for line in list(_constraints(search)) or ["?doc a mh:Document ."]),
        "  OPTIONAL { ?doc mh:title ?title }",
        "  OPTIONAL { ?doc mh:byline ?creators }",
        "  OPTIONAL { ?doc mh:date ?date }",
        "}",
        f"ORDER BY DESC({'?score' if is_ranked else '?date'}) STR(?doc)",
    ]
    return "\n".join(lines) + "\n"


def _constraints(search: Search) -> Iterator[str]:
    if search.words:
        yield f"(?doc ?score) mh:search {Literal(search.words)} ."
    for facet, pattern in _PATTERNS.items():
        keys = [str(Literal(key)) for key in search.keys(facet)]
        if len(keys) > 1:
            yield f"VALUES ?{facet}Key {{ {' '.join(keys)} }}"
        if keys:
            yield pattern.format(f"?{facet}Key" if len(keys) > 1 else keys[0])
    if search.since:
        yield f'?doc mh:lastDay ?last . FILTER (?last >= "{first_day(search.since)}"^^xsd:date)'
    if search.until:
        yield f'?doc mh:date ?first . FILTER (?first <= "{last_day(search.until)}"^^xsd:date)'
