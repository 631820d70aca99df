"""ontology/alignment.ttl, ready for look-ups."""

from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from pyoxigraph import NamedNode, RdfFormat, parse

from hub.vocabulary import FOAF, MH, RDF, SKOS

Path = tuple[NamedNode, ...]
"""Properties to follow from a work. With none, the value is the work's own IRI."""


class Alignment:
    def __init__(self, *names: str) -> None:
        self._said: dict[NamedNode, dict[Any, list[Any]]] = defaultdict(lambda: defaultdict(list))
        for name in names:
            for quad in parse((files("hub.ontology") / name).read_bytes(), RdfFormat.TURTLE):
                self._said[quad.predicate][quad.subject].append(quad.object)

    def values(self, subject: Any, predicate: NamedNode) -> list[Any]:
        return self._said[predicate].get(subject, [])

    def pairs(self, predicate: NamedNode) -> Iterator[tuple[Any, Any]]:
        return ((s, value) for s, values in self._said[predicate].items() for value in values)

    def listed(self, subject: Any, predicate: NamedNode) -> list[Any]:
        return [item for head in self.values(subject, predicate) for item in self._items(head)]

    def paths(self, field: NamedNode, how: NamedNode = MH.declaredBy) -> dict[Path, int]:
        """The paths that give a field, each with its place in the order of preference."""
        paths: dict[Path, int] = {}
        for place, item in enumerate(self.listed(field, how)):
            is_property = isinstance(item, NamedNode) and item != RDF.nil
            paths |= dict.fromkeys(
                self.spelled(*[item] if is_property else self._items(item)), place
            )
        return paths

    def properties(self, field: NamedNode, how: NamedNode = MH.declaredBy) -> dict[NamedNode, int]:
        return {path[0]: place for path, place in self.paths(field, how).items() if len(path) == 1}

    def spelled(self, *terms: NamedNode) -> Iterator[Path]:
        """Some terms, under each spelling of their namespace."""
        yield terms
        for namespace, other in self.pairs(MH.alsoSpelled):
            if any(term.value.startswith(namespace.value) for term in terms):
                yield tuple(NamedNode(t.value.replace(namespace.value, other.value)) for t in terms)

    def _items(self, cell: Any) -> Iterator[Any]:
        while cell != RDF.nil:
            yield from self.values(cell, RDF.first)
            (cell,) = self.values(cell, RDF.rest)


ALIGNMENT = Alignment("alignment.ttl")

TITLES = ALIGNMENT.properties(MH.title)
WEAK_TITLES = ALIGNMENT.properties(MH.title, MH.weaklyDeclaredBy)
ANY_TITLES = frozenset({*TITLES, *WEAK_TITLES})
TEASERS = ALIGNMENT.properties(MH.title, MH.advertisedBy)
CREATORS = ALIGNMENT.properties(MH.creator)
DATES = ALIGNMENT.properties(MH.date)
SUMMARIES = ALIGNMENT.properties(MH.summary)
SUBJECTS = ALIGNMENT.properties(MH.aspect)
SCHEMES = ALIGNMENT.properties(SKOS.inScheme)
CLASSIFICATIONS = frozenset(ALIGNMENT.values(MH.Classification, MH.includes))
SITE_NAMES = ALIGNMENT.properties(MH.siteName)
NAMES = ALIGNMENT.properties(FOAF.name)
GIVEN_NAMES = ALIGNMENT.properties(FOAF.givenName)
FAMILY_NAMES = ALIGNMENT.properties(FOAF.familyName)
NAMING = frozenset({*NAMES, *GIVEN_NAMES, *FAMILY_NAMES})
LOCATIONS = ALIGNMENT.properties(MH.standsFor)
MAIN_TOPICS = ALIGNMENT.properties(FOAF.primaryTopic)
NOTES = ALIGNMENT.properties(MH.note)
CITING = ALIGNMENT.properties(MH.reference)
LISTING = ALIGNMENT.properties(MH.listed)
RANGE_ENDS = {
    start: end for pair in ALIGNMENT.pairs(MH.rangeEnd) for start, end in ALIGNMENT.spelled(*pair)
}
VALUE_PREFIXES: dict[NamedNode, str] = {
    name: prefix.value
    for term, prefix in ALIGNMENT.pairs(MH.valuePrefix)
    for (name,) in ALIGNMENT.spelled(term)
}
