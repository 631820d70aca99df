"""The candidates for each field of a record, in the order of trust."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode, Store

from hub.catalog import alignment, plausible
from hub.catalog.creators import creator_names
from hub.catalog.keys import name_key, text_key
from hub.catalog.testimony import Testimony
from hub.vocabulary import DS, MH
from ingest.urls import site_of


class Trust(IntEnum):
    CORRECTED = 0
    OWN = 1
    """Declared by the document or by its own site."""
    INFERRED = 2
    THIRD_PARTY = 3
    WEAK = 4
    """Declared, but not quite what is asked: the date of a change, for a date."""


class Claim(NamedTuple):
    """Claims sort from best to worst, and ties go to the smallest string."""

    trust: Trust
    preference: int
    values: tuple[str, ...]
    """Several only for creators. None at all where a correction says that there is none."""
    graph: str


_AFTER_STRONG_ONES = 100


class Claims:
    def __init__(self, store: Store, document: str, testimonies: Sequence[Testimony]) -> None:
        self._store = store
        self._site = site_of(document)
        self._document = document
        self._testimonies = testimonies
        self._declaring = [said for said in testimonies if said.declared and said.counts]

    def titles(self) -> list[Claim]:
        clean = partial(plausible.title, site_names=self._site_names())
        weak = self._declared(alignment.WEAK_TITLES, clean)
        return sorted(
            [
                *self._stored(MH.correctedTitle, DS.docTitle),
                *self._declared(alignment.TITLES, clean),
                *(claim._replace(preference=_AFTER_STRONG_ONES) for claim in weak),
            ]
        )

    def creators(self) -> list[Claim]:
        claims = list(self._stored(MH.correctedCreator, DS.creator))
        for said, predicate, graph in self._declarations(alignment.CREATORS):
            names = (
                plausible.name(name)
                for creator in said.declared[predicate]
                for name in creator_names(self._store, creator, NamedNode(graph))
            )
            if found := tuple(filter(None, names)):
                claims.append(
                    Claim(self._trust(graph), alignment.CREATORS[predicate], found, graph)
                )
        return sorted(claim._replace(values=_distinct(claim.values)) for claim in claims)

    def dates(self) -> list[Claim]:
        weak = self._declared(alignment.WEAK_DATES, plausible.date)
        return sorted(
            [
                *self._stored(MH.correctedDate, DS.date),
                *self._declared(alignment.DATES, plausible.date),
                *(claim._replace(trust=Trust.WEAK) for claim in weak),
            ]
        )

    def summaries(self) -> list[Claim]:
        return sorted(self._declared(alignment.SUMMARIES, plausible.summary))

    def languages(self) -> list[Claim]:
        declared = self._declared(alignment.LANGUAGES, plausible.language)
        return sorted([*self._stored(None, MH.writtenIn), *declared])

    def _stored(self, corrected: NamedNode | None, inferred: NamedNode) -> Iterator[Claim]:
        for said in self._testimonies:
            trust, predicate = (
                (Trust.INFERRED, inferred) if said.source else (Trust.CORRECTED, corrected)
            )
            if predicate and (found := said.inferred.get(predicate)):
                values = tuple(sorted(value.value for value in found if value.value))
                yield Claim(trust, 0, values, said.graph.value)

    def _declared(
        self, order: Mapping[NamedNode, int], clean: Callable[[str], str | None]
    ) -> Iterator[Claim]:
        for said, predicate, graph in self._declarations(order):
            for value in said.declared[predicate]:
                if isinstance(value, Literal) and (text := clean(value.value)):
                    yield Claim(self._trust(graph), order[predicate], (text,), graph)

    def _declarations(
        self, order: Mapping[NamedNode, int]
    ) -> Iterator[tuple[Testimony, NamedNode, str]]:
        for said in self._declaring:
            for predicate in said.declared:
                if said.source and predicate in order:
                    yield said, predicate, said.source.url

    def _trust(self, source: str) -> Trust:
        if self._site:
            is_own = site_of(source) == self._site or any(
                said.is_the_source and said.node.value == source for said in self._testimonies
            )
        else:  # local files vouch for each other
            is_own = source == self._document or source[:5] == self._document[:5] == "file:"
        return Trust.OWN if is_own else Trust.THIRD_PARTY

    def _site_names(self) -> set[str]:
        names = [self._site] if self._site else []
        for said in self._testimonies:
            if said.is_the_source:
                names += [value.value for value in said.inferred.get(MH.siteName, ())]
                names += [v.value for p in alignment.SITE_NAMES for v in said.declared.get(p, ())]
        return set(map(text_key, names))


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    by_key = {name_key(name): name for name in sorted(names, reverse=True)}
    return tuple(sorted(name for key, name in by_key.items() if key))
