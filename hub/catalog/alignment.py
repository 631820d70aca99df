"""ontology/alignment.ttl, ready for look-ups."""

from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from pyoxigraph import NamedNode, RdfFormat, parse

from hub.vocabulary import FOAF, MH, RDF


class _Alignment:
    def __init__(self) -> None:
        self._said: dict[NamedNode, dict[Any, list[Any]]] = defaultdict(lambda: defaultdict(list))
        turtle = (files("hub.ontology") / "alignment.ttl").read_bytes()
        for quad in parse(turtle, RdfFormat.TURTLE):
            self._said[quad.predicate][quad.subject].append(quad.object)

    def properties(self, field: NamedNode, how: NamedNode = MH.declaredBy) -> dict[NamedNode, int]:
        """The properties that give a field, each with its place in the order of preference."""
        listed = [item for head in self._said[how][field] for item in self._items(head)]
        return {name: place for place, term in enumerate(listed) for name in self._spellings(term)}

    def classes(self, kind: NamedNode) -> frozenset[NamedNode]:
        terms = self._said[MH.includes][kind]
        return frozenset(name for term in terms for name in self._spellings(term))

    def _items(self, cell: Any) -> Iterator[NamedNode]:
        while cell != RDF.nil:
            yield from self._said[RDF.first][cell]
            (cell,) = self._said[RDF.rest][cell]

    def _spellings(self, term: NamedNode) -> Iterator[NamedNode]:
        yield term
        for namespace, others in self._said[MH.alsoSpelled].items():
            if term.value.startswith(namespace.value):
                name = term.value.removeprefix(namespace.value)
                yield from (NamedNode(other.value + name) for other in others)


_alignment = _Alignment()

TITLES = _alignment.properties(MH.title)
WEAK_TITLES = _alignment.properties(MH.title, MH.weaklyDeclaredBy)
CREATORS = _alignment.properties(MH.creator)
DATES = _alignment.properties(MH.date)
WEAK_DATES = _alignment.properties(MH.date, MH.weaklyDeclaredBy)
SUMMARIES = _alignment.properties(MH.summary)
LANGUAGES = _alignment.properties(MH.language)
SITE_NAMES = _alignment.properties(MH.siteName)
NAMES = _alignment.properties(FOAF.name)
GIVEN_NAMES = _alignment.properties(FOAF.givenName)
FAMILY_NAMES = _alignment.properties(FOAF.familyName)
NAMING = frozenset({*NAMES, *GIVEN_NAMES, *FAMILY_NAMES})
LOCATIONS = _alignment.properties(MH.standsFor)
MAIN_TOPICS = _alignment.properties(FOAF.primaryTopic)

WEB_PAGES = _alignment.classes(MH.WebPage)
WORKS = _alignment.classes(MH.Work) | WEB_PAGES
NO_WORKS = _alignment.classes(MH.NoWork)
