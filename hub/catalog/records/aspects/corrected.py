"""The basis `corrected`: the keywords that a user has added, and those struck out."""

from collections.abc import Iterator, Sequence

from pyoxigraph import NamedNode

from hub.catalog.records.aspects.provider import Aspect, Document, Given
from hub.catalog.records.descriptions import Description
from hub.catalog.records.fields import SEPARATOR
from hub.vocabulary import MH
from ingest.aspects.keywords import keyword_key


def corrected_aspects(document: Document, _: Given) -> Iterator[Aspect]:
    for keyword in _listed(document.descriptions, MH.correctedAspect):
        yield Aspect((keyword,), "added by a user")


def struck_keywords(descriptions: Sequence[Description]) -> list[str]:
    return _listed(descriptions, MH.correctedNotAspect)


def struck_keys(descriptions: Sequence[Description]) -> frozenset[str]:
    return frozenset(map(keyword_key, struck_keywords(descriptions)))


def _listed(descriptions: Sequence[Description], term: NamedNode) -> list[str]:
    lists = (
        v.value for said in descriptions if not said.source for v in said.inferred.get(term, ())
    )
    return [keyword for text in sorted(lists) for keyword in text.split(SEPARATOR) if keyword]
