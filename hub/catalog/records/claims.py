"""The candidates for each field of a record, in the order of trust."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode, Store

from hub.catalog import alignment
from hub.catalog.records.creators import creator_names
from hub.catalog.records.descriptions import Description
from hub.vocabulary import DS, MH
from ingest.urls import site_of
from ingest.values.dates import clean_date
from ingest.values.languages import language_code
from ingest.values.names import clean_names, name_key
from ingest.values.text import clean_summary, text_key
from ingest.values.titles import clean_title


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


class _Meaning(NamedTuple):
    field: str
    preference: int
    is_weak: bool = False


FIELDS = ("title", "creators", "date", "summary", "language")
_CORRECTED = {MH.correctedTitle: "title", MH.correctedCreator: "creators", MH.correctedDate: "date"}
_INFERRED = {
    DS.docTitle: "title",
    DS.creator: "creators",
    DS.date: "date",
    MH.writtenIn: "language",
}
_DECLARED = {
    **{p: _Meaning("title", n) for p, n in alignment.TITLES.items()},
    **{p: _Meaning("title", len(alignment.TITLES) + n) for p, n in alignment.WEAK_TITLES.items()},
    **{p: _Meaning("creators", n) for p, n in alignment.CREATORS.items()},
    **{p: _Meaning("date", n) for p, n in alignment.DATES.items()},
    **{p: _Meaning("date", n, is_weak=True) for p, n in alignment.WEAK_DATES.items()},
    **{p: _Meaning("summary", n) for p, n in alignment.SUMMARIES.items()},
    **{p: _Meaning("language", n) for p, n in alignment.LANGUAGES.items()},
}
_PLAUSIBLE: dict[str, Callable[[str], str | None]] = {
    "date": clean_date,
    "summary": clean_summary,
    "language": language_code,
}


def claims_on(
    store: Store, document: str, descriptions: Sequence[Description]
) -> dict[str, list[Claim]]:
    """For each field, its claims with the best first."""
    claims: dict[str, list[Claim]] = {field: [] for field in FIELDS}
    site_names = _site_names(document, descriptions)
    for said in descriptions:
        for field, claim in _stored(said, document):
            claims[field].append(claim)
        if not (said.source and said.declared and said.counts):
            continue
        source = said.source.url
        trust = Trust.OWN if _is_own(source, document, descriptions) else Trust.THIRD_PARTY
        for predicate, found in said.declared.items():
            if meaning := _DECLARED.get(predicate):
                claims[meaning.field] += (
                    Claim(
                        Trust.WEAK if meaning.is_weak else trust, meaning.preference, values, source
                    )
                    for values in _declared(store, meaning.field, found, source, site_names)
                )
    for ranked in claims.values():
        ranked.sort()
    return claims


def _stored(said: Description, document: str) -> Iterator[tuple[str, Claim]]:
    trust, fields = (Trust.INFERRED, _INFERRED) if said.source else (Trust.CORRECTED, _CORRECTED)
    preference = int(said.node.value != document)  # of two copies, the one whose text is shown
    for predicate, field in fields.items() if said.inferred else ():
        if found := said.inferred.get(predicate):
            texts = tuple(value.value for value in found if value.value)
            yield (
                field,
                Claim(
                    trust,
                    preference,
                    _distinct(texts) if field == "creators" else texts,
                    said.graph.value,
                ),
            )


def _declared(
    store: Store,
    field: str,
    found: Sequence[NamedNode | Literal],
    source: str,
    site_names: set[str],
) -> list[tuple[str, ...]]:
    """All the creators under one property are one claim; any other value is a claim of its own."""
    if field == "creators":
        names = (name for creator in found for name in creator_names(store, creator, source))
        distinct = _distinct(name for text in names for name in clean_names(text))
        return [distinct] if distinct else []
    texts = (value.value for value in found if isinstance(value, Literal))
    if field == "title":
        return [(title,) for text in texts if (title := clean_title(text, site_names))]
    return [(value,) for value in map(_PLAUSIBLE[field], texts) if value]


def _is_own(source: str, document: str, descriptions: Sequence[Description]) -> bool:
    if site := site_of(document):
        return site_of(source) == site or any(
            said.is_the_source and said.node.value == source for said in descriptions
        )
    return source == document or source[:5] == document[:5] == "file:"  # local files are one site


def _site_names(document: str, descriptions: Sequence[Description]) -> set[str]:
    names = [site_of(document) or ""]
    for said in descriptions:
        if said.is_the_source:
            names += [value.value for value in said.inferred.get(MH.siteName, ())]
            names += [
                value.value for p in alignment.SITE_NAMES for value in said.declared.get(p, ())
            ]
    return {text_key(name) for name in names if name}


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    by_key = {name_key(name): name for name in sorted(names, reverse=True)}
    return tuple(sorted(name for key, name in by_key.items() if key))
