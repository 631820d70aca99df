"""Whether two descriptions, in two versions of one source, are clearly of the same work."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Self

from pyoxigraph import NamedNode, Store

from hub.catalog.graphs import properties
from hub.catalog.records import alignment
from hub.catalog.terms import BLANK, digest
from hub.catalog.triples.blanks import IDENTIFYING
from hub.vocabulary import RDF
from ingest.values.identifiers import clean_identifier
from ingest.values.text import text_key

Likeness = tuple[int, ...]
"""The greater, the more alike. Empty for works that are not clearly the same."""

_ROLES = {
    RDF.type: "type",
    **dict.fromkeys(alignment.CREATORS, "creator"),
    **dict.fromkeys(alignment.SUMMARIES, "summary"),
    **dict.fromkeys(alignment.ANY_TITLES, "title"),
}
_DEPTH = 3
_SUBTITLE = re.compile(r"\s*[:,;(\[（：、—–]|\s+-\s")
_NUMBER = re.compile(r"\d+|\b[ivx]+\b")
_LEAST_SPELLING = 0.75
_MANY_FACTS = 4


@dataclass(frozen=True)
class Traits:
    titles: frozenset[str]
    identifiers: frozenset[str]
    facts: dict[str, frozenset[str]]
    """Digests of all else that is said, by role or property."""

    @classmethod
    def of(cls, store: Store, node: NamedNode, graph: NamedNode) -> Self:
        said: dict[str, set[str]] = defaultdict(set)
        for predicate, text in _texts(store, node, graph, _DEPTH):
            if IDENTIFYING.search(predicate.value):
                said["identifier"].add(clean_identifier(text) or text_key(text))
            elif (role := _ROLES.get(predicate, predicate.value)) == "title":
                said[role].add(" ".join(text.casefold().split()))
            else:
                said[role].add(digest(text_key(text)))
        titles, identifiers = (frozenset(said.pop(role, ())) for role in ("title", "identifier"))
        return cls(titles, identifiers, {role: frozenset(texts) for role, texts in said.items()})

    @classmethod
    def parse(cls, text: str) -> Self:
        titles, identifiers, facts = json.loads(text)
        facts = {role: frozenset(texts) for role, texts in facts.items()}
        return cls(frozenset(titles), frozenset(identifiers), facts)

    def __str__(self) -> str:
        parts = self.titles, self.identifiers, self.facts
        return json.dumps(parts, default=sorted, sort_keys=True, ensure_ascii=False)

    def conflicts(self, other: Self) -> set[str]:
        """The facts that both give, with no value in common."""
        shared = (self.facts.keys() & other.facts.keys()) - {"summary"}
        return {role for role in shared if self.facts[role].isdisjoint(other.facts[role])}

    def likeness(self, other: Self) -> Likeness:
        conflicts = self.conflicts(other)
        agreed = {role for role, texts in self.facts.items() if texts == other.facts.get(role)}
        is_titled_so = not set(map(text_key, self.titles)).isdisjoint(map(text_key, other.titles))
        is_identified = bool(self.identifiers & other.identifiers)
        if is_identified:  # a book's chapters may all give its ISBN
            is_same = is_titled_so or not conflicts
        elif conflicts or (self.identifiers and other.identifiers):
            is_same = False
        else:
            is_same = is_titled_so or self._is_retitled(other, agreed - {"type"})
        return (is_identified, is_titled_so, len(agreed), self == other) if is_same else ()

    def _is_retitled(self, other: Self, agreed: set[str]) -> bool:
        """An author's next book, or a series' next part, agrees in much with the last."""
        pairs = [sorted((a, b), key=len) for a in self.titles for b in other.titles]
        if any(_is_respelled(*pair) for pair in pairs):
            return bool(agreed) or self.facts == other.facts
        for short, long in pairs:
            if long.startswith(short):
                added = long.removeprefix(short)
                if len(agreed) >= 2 - bool(_SUBTITLE.match(added)) + bool(
                    _NUMBER.fullmatch(added.strip())
                ):
                    return True
        is_renumbered = all(_NUMBER.findall(a) != _NUMBER.findall(b) for a, b in pairs)
        is_well_known = len(agreed) >= (2 if "summary" in agreed else _MANY_FACTS)
        return is_well_known and not is_renumbered


def _is_respelled(one: str, other: str) -> bool:
    """They differ in punctuation, or by a slip in one word that is no number."""
    words, others = re.findall(r"\w+", one), re.findall(r"\w+", other)
    if len(words) != len(others) or _NUMBER.findall(one) != _NUMBER.findall(other):
        return False
    differing = [(a, b) for a, b in zip(words, others, strict=True) if a != b]
    # In a script without spaces one character is a word.
    return len(differing) < 2 and all(
        max(a + b) < "\u2e80" and SequenceMatcher(None, a, b).ratio() > _LEAST_SPELLING
        for a, b in differing
    )


def _texts(
    store: Store, node: NamedNode, graph: NamedNode, depth: int
) -> Iterator[tuple[NamedNode, str]]:
    """A blank node counts by what is said of it, and an IRI by the end, which a move leaves."""
    for predicate, values in properties(store, node, graph).items():
        for value in values:
            if not isinstance(value, NamedNode):
                yield predicate, value.value
            elif not value.value.startswith(BLANK):
                yield predicate, value.value.rstrip("/").rpartition("/")[2].rpartition("#")[2]
            elif depth:
                names = properties(store, value, graph)
                given = [name.value for term in alignment.NAMES for name in names[term]]
                if not given:
                    below = _texts(store, value, graph, depth - 1)
                    given = [" ".join(sorted(text for term, text in below if term != RDF.type))]
                yield from ((predicate, text) for text in given)
