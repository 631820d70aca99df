"""How the stored link collections see a document: the aspect part of its record."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from pyoxigraph import Literal, NamedNode, Store

from hub.catalog.links import CACHED_SECTIONS, StoredLinks, section_iri
from hub.catalog.stored_aspects import KEYWORD_SEPARATOR
from hub.catalog.terms import Statement, mint
from hub.vocabulary import MH, PROV, RDF, RDFS, XSD
from ingest.aspects.aspects import aspects_of
from ingest.aspects.keywords import keyword_key
from ingest.aspects.opinion import Aspect, Collection, Opinion
from ingest.aspects.sites import is_same_site
from ingest.aspects.voices import Voices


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
        self._sole_aspects = lru_cache(CACHED_SECTIONS)(_sole_aspects)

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
            statements = _describe_all(document, self._sole_aspects(opinion))
            return OutsideView(name or None, description or None, tuple(statements))
        voices = Voices(opinions)
        statements = _describe_all(document, aspects_of(opinions, voices))
        if statements and len({voices.of(opinion.collection) for opinion in opinions}) > 1:
            first = mint("aspect", document.value, 1)
            statements += [(first, MH.corroborates, node) for node in _collections(opinions)]
        return OutsideView(
            _commonest((link.name, voices.of(link.opinion.collection)) for link in links),
            _commonest((link.description, voices.of(link.opinion.collection)) for link in links),
            tuple(statements),
        )


def _sole_aspects(opinion: Opinion) -> list[Aspect]:
    return aspects_of([opinion], Voices({opinion}))


def _commonest(said: Iterable[tuple[str, Collection]]) -> str | None:
    """The text that the most voices give."""
    counts = Counter(text for text, _ in set(said) if text)
    return min(counts, key=lambda text: (-counts[text], text), default=None)


def _describe_all(document: NamedNode, aspects: Sequence[Aspect]) -> list[Statement]:
    ranked = enumerate(aspects, 1)
    return [statement for rank, aspect in ranked for statement in _describe(document, rank, aspect)]


def _describe(document: NamedNode, rank: int, aspect: Aspect) -> Iterator[Statement]:
    node = mint("aspect", document.value, rank)
    texts = [keyword.text for keyword in aspect.keywords]
    yield document, MH.aspect, node
    yield node, RDF.type, MH.Aspect
    yield node, MH.rank, Literal(rank)
    yield node, RDFS.label, Literal(aspect.label)
    yield node, MH.independentCollections, Literal(aspect.agreement)
    yield node, MH.weight, _decimal(aspect.weight)
    yield node, MH.keywordList, Literal(KEYWORD_SEPARATOR.join(texts))
    yield from ((node, MH.keywordText, Literal(text)) for text in texts)
    yield from ((node, PROV.wasDerivedFrom, source) for source in _collections(aspect.opinions))
    yield from ((node, MH.restsOn, section_iri(opinion)) for opinion in aspect.opinions)
    # Most keywords have one collection behind them, which goes without saying.
    for place, keyword in enumerate(aspect.keywords, 1):
        if keyword.agreement > 1:
            agreement = mint("aspect", document.value, rank, place)
            yield node, MH.agreement, agreement
            yield agreement, MH.agreedKey, Literal(keyword_key(keyword.text))
            yield agreement, MH.agreeingCollections, Literal(keyword.agreement)
            yield agreement, MH.keywordWeight, _decimal(keyword.weight)


def _collections(opinions: Iterable[Opinion]) -> list[NamedNode]:
    return [NamedNode(url) for url in sorted({opinion.collection.url for opinion in opinions})]


def _decimal(number: float) -> Literal:
    """In the store's own spelling, so that an unchanged record is seen to be unchanged."""
    return Literal(f"{number:.3f}".rstrip("0").rstrip("."), datatype=XSD.decimal)
