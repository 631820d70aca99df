"""How the stored link collections see a document: the aspect part of its record."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache

from pyoxigraph import Literal, NamedNode, Store

from hub.catalog.records.stored_aspects import KEYWORD_SEPARATOR
from hub.catalog.records.stored_links import CACHED_SECTIONS, StoredLinks, section_iri
from hub.catalog.terms import Fact, Statement, mint
from hub.vocabulary import MH, PROV, RDF, RDFS, XSD
from ingest.aspects.aspects import aspects_of
from ingest.aspects.independence import Independence
from ingest.aspects.keywords import keyword_key
from ingest.aspects.opinion import Aspect, Collection, Opinion
from ingest.aspects.sites import is_same_site


@dataclass(frozen=True)
class OutsideView:
    title: str | None = None
    """What the links call the document. It is used where nothing better is known."""
    summary: str | None = None
    statements: tuple[Statement, ...] = ()
    """`document mh:aspect ?aspect`, and statements on nodes minted for this document alone.

    A keyword is given as `?aspect mh:keywordText "…"`; the record writer adds mh:keyword and
    keeps the hub-wide concept. It removes these statements by following minted IRIs from the
    document, as far as they are of the kind "aspect".
    """


class OutsideViews:
    """Lives for one batch of records, during which no source changes; so it may cache."""

    def __init__(self, store: Store) -> None:
        self._links = StoredLinks(store)
        self._sole_facts = lru_cache(CACHED_SECTIONS)(_sole_facts)

    def of(self, document: NamedNode, spellings: Sequence[NamedNode]) -> OutsideView:
        """The view of a document, given those of its spellings that are an mh:target."""
        links = [link for spelling in spellings for link in self._links.to(spelling)]
        # A redirect can show that a link leads back to its collection's own site.
        opinions = {
            link.opinion
            for link in links
            if not is_same_site(link.opinion.collection.url, document.value)
        }
        if len(links) == len(opinions) == 1:  # as most are; a section's entries then share all
            ((opinion, name, description),) = links
            statements = tuple(_attach(document, 1, self._sole_facts(opinion)))
            return OutsideView(name or None, description or None, statements)
        independence = Independence(opinions)
        return OutsideView(
            _commonest(
                (link.name, independence.original_of(link.opinion.collection)) for link in links
            ),
            _commonest(
                (link.description, independence.original_of(link.opinion.collection))
                for link in links
            ),
            tuple(_describe(document, opinions, independence)),
        )


def _commonest(said: Iterable[tuple[str, Collection]]) -> str | None:
    """The text that the most independent collections give."""
    counts = Counter(text for text, _ in set(said) if text)
    return min(counts, key=lambda text: (-counts[text], text), default=None)


def _describe(
    document: NamedNode, opinions: Set[Opinion], independence: Independence
) -> Iterator[Statement]:
    for rank, aspect in enumerate(aspects_of(opinions, independence), 1):
        facts = list(_facts(aspect))
        if (
            rank == 1
            and len({independence.original_of(opinion.collection) for opinion in opinions}) > 1
        ):
            facts += [(MH.corroborates, collection) for collection in _collections(opinions)]
        # Most keywords have one collection behind them, which goes without saying.
        for place, keyword in enumerate(aspect.keywords, 1):
            if keyword.agreement > 1:
                agreement = mint("aspect", document.value, rank, place)
                facts.append((MH.agreement, agreement))
                yield agreement, MH.agreedKey, Literal(keyword_key(keyword.text))
                yield agreement, MH.agreeingCollections, Literal(keyword.agreement)
                yield agreement, MH.keywordWeight, _decimal(keyword.weight)
        yield from _attach(document, rank, facts)


def _attach(document: NamedNode, rank: int, facts: Sequence[Fact]) -> list[Statement]:
    if not facts:
        return []
    node = mint("aspect", document.value, rank)
    said = [(node, property, value) for property, value in facts]
    return [(document, MH.aspect, node), (node, MH.rank, Literal(rank)), *said]


def _sole_facts(opinion: Opinion) -> list[Fact]:
    return [
        fact for aspect in aspects_of([opinion], Independence({opinion})) for fact in _facts(aspect)
    ]


def _facts(aspect: Aspect) -> Iterator[Fact]:
    texts = [keyword.text for keyword in aspect.keywords]
    yield RDF.type, MH.Aspect
    yield RDFS.label, Literal(aspect.label)
    yield MH.independentCollections, Literal(aspect.agreement)
    yield MH.weight, _decimal(aspect.weight)
    yield MH.keywordList, Literal(KEYWORD_SEPARATOR.join(texts))
    yield from ((MH.keywordText, Literal(text)) for text in texts)
    yield from ((PROV.wasDerivedFrom, source) for source in _collections(aspect.opinions))
    yield from ((MH.restsOn, section_iri(opinion)) for opinion in aspect.opinions)


def _collections(opinions: Iterable[Opinion]) -> list[NamedNode]:
    return [NamedNode(url) for url in sorted({opinion.collection.url for opinion in opinions})]


def _decimal(number: float) -> Literal:
    """In the store's own spelling, so that an unchanged record is seen to be unchanged."""
    return Literal(f"{number:.3f}".rstrip("0").rstrip("."), datatype=XSD.decimal)
