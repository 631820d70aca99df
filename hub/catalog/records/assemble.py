"""One document's record, from all that is said about it."""

from collections.abc import Iterator, Mapping, Sequence

from pyoxigraph import Literal, NamedNode, Store

from hub.catalog.graphs import is_used, least
from hub.catalog.records.aspects import OutsideView, OutsideViews
from hub.catalog.records.claims import Claim, claims_on
from hub.catalog.records.descriptions import Description
from hub.catalog.records.shared_nodes import CREATORS, KEYWORDS
from hub.catalog.terms import Statement
from hub.vocabulary import MH, RDF, XSD
from ingest.urls import site_of
from ingest.values.dates import first_day, last_day, precision

RECORD_PROPERTIES = frozenset(
    {
        MH.key, MH.alias, MH.source, MH.structure, MH.site, MH.format, MH.language,
        MH.title, MH.titleFrom, MH.summary, MH.summaryFrom,
        MH.creator, MH.creatorName, MH.byline, MH.creatorFrom,
        MH.date, MH.lastDay, MH.datePrecision, MH.year, MH.dateFrom, MH.aspect,
    }
)  # fmt: skip
"""With its type, these are the record. All else on its IRI belongs to the merge."""

Fact = tuple[NamedNode, NamedNode | Literal]


def make_record(
    store: Store, views: OutsideViews, addresses: Mapping[str, Sequence[Description]]
) -> list[Statement]:
    """Begins with the document's type. Empty if nothing that is said makes it a document."""
    descriptions = [said for found in addresses.values() for said in found]
    nodes = sorted({said.node for said in descriptions if said.may_be_a_link}, key=str)
    targets = [node for node in nodes if is_used(store, MH.target, node)]
    if not (iri := _best_spelling(descriptions, targets)):
        return []
    document = NamedNode(iri)
    view = views.of(document, targets) if targets else OutsideView()
    facts: list[Fact] = [
        (RDF.type, MH.Document),
        *((MH.key, Literal(address)) for address in addresses),
        *_whereabouts(iri, descriptions),
        *_fields(claims_on(store, iri, descriptions), view),
    ]
    keywords = [
        (aspect, MH.keyword, KEYWORDS.node(text.value))
        for aspect, predicate, text in view.statements
        if predicate == MH.keywordText
    ]
    return [*((document, *fact) for fact in facts), *view.statements, *keywords]


def _best_spelling(descriptions: Sequence[Description], targets: Sequence[NamedNode]) -> str | None:
    read = [said for said in descriptions if said.is_the_source]
    spellings = (
        [said.spelling for said in read if said.source and not said.source.canonical]
        or [said.spelling for said in read]
        or [said.spelling for said in descriptions if said.is_titled_work]
        or [target.value for target in targets]
    )
    # The shortest has no tracking parameters and no index.html.
    return min(spellings, key=lambda url: (url.startswith("http:"), len(url), url), default=None)


def _whereabouts(iri: str, descriptions: Sequence[Description]) -> Iterator[Fact]:
    for alias in {said.spelling for said in descriptions if said.source} - {iri}:
        yield MH.alias, NamedNode(alias)
    for source in {said.source.url for said in descriptions if said.source}:
        yield MH.source, NamedNode(source)
    if site := site_of(iri):
        yield MH.site, Literal(site)
    read = [said for said in descriptions if said.is_the_source]
    read.sort(key=lambda said: (not said.has_structure, said.spelling != iri, said.spelling))
    for said in read[:1]:
        yield MH.format, Literal(least(said.inferred, MH.readAs) or "")
        if said.has_structure:
            yield MH.structure, said.node


def _fields(claims: Mapping[str, Sequence[Claim]], view: OutsideView) -> Iterator[Fact]:
    yield from _text(claims["title"], MH.title, MH.titleFrom, view.title)
    yield from _text(claims["summary"], MH.summary, MH.summaryFrom, view.summary)
    for claim in claims["language"][:1]:
        yield MH.language, Literal(claim.values[0])
    for claim in claims["creators"][:1]:
        yield MH.creatorFrom, NamedNode(claim.graph)
        for name in claim.values:
            yield MH.creator, CREATORS.node(name)
            yield MH.creatorName, Literal(name)
        if claim.values:
            yield MH.byline, Literal("; ".join(claim.values))
    for claim in claims["date"][:1]:
        yield MH.dateFrom, NamedNode(claim.graph)
        for date in claim.values:
            yield MH.date, Literal(first_day(date), datatype=XSD.date)
            yield MH.lastDay, Literal(last_day(date), datatype=XSD.date)
            yield MH.datePrecision, Literal(precision(date))
            yield MH.year, Literal(int(date[:4]))


def _text(
    claims: Sequence[Claim], field: NamedNode, traced: NamedNode, from_links: str | None
) -> Iterator[Fact]:
    if claims:
        yield traced, NamedNode(claims[0].graph)
        yield from ((field, Literal(text)) for text in claims[0].values)
    elif from_links:
        yield field, Literal(from_links)
