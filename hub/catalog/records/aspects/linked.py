"""The basis `linked`: how other sites' link collections see a document."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from functools import lru_cache, partial

from pyoxigraph import Literal, NamedNode, Store

from hub.catalog.records.aspects.provider import Aspect, Document, Given
from hub.catalog.records.stored_aspects import KEYWORD_SEPARATOR
from hub.catalog.records.stored_links import CACHED_SECTIONS, StoredLink, StoredLinks, section_iri
from hub.catalog.terms import Fact, Statement, mint
from hub.vocabulary import MH, XSD
from ingest.aspects.aspects import aspects_of
from ingest.aspects.independence import Independence
from ingest.aspects.keywords import keyword_key
from ingest.aspects.opinion import Aspect as Cluster
from ingest.aspects.opinion import Collection, Opinion
from ingest.aspects.sites import is_same_site


class LinkedAspects:
    def __init__(self, store: Store) -> None:
        self._links = lru_cache(1)(partial(_read_links, StoredLinks(store)))
        self._sole_aspects = lru_cache(CACHED_SECTIONS)(_sole_aspects)

    def wording(self, iri: NamedNode, targets: Sequence[NamedNode]) -> tuple[str, str]:
        """The title and summary that links give a document, for lack of better. May be empty."""
        links, _, independence = self._links(iri, *targets)
        if not independence:
            return (links[0].name, links[0].description) if links else ("", "")
        originals = [independence.original_of(link.opinion.collection) for link in links]
        return (
            _commonest(zip((link.name for link in links), originals, strict=True)),
            _commonest(zip((link.description for link in links), originals, strict=True)),
        )

    def __call__(self, document: Document, _: Given) -> Iterable[Aspect]:
        _links, opinions, independence = self._links(document.iri, *document.targets)
        if not opinions:
            return ()
        if not (independence or document.struck):  # a section's entries then share all
            return self._sole_aspects(*opinions)
        return _aspects(document, opinions, independence or Independence(opinions))


def _read_links(
    stored: StoredLinks, iri: NamedNode, *targets: NamedNode
) -> tuple[list[StoredLink], set[Opinion], Independence | None]:
    """Most documents have one link or none, and so no independence to work out."""
    links = [link for target in targets for link in stored.to(target)]
    # A redirect can show that a link leads back to its collection's own site.
    opinions = {
        link.opinion for link in links if not is_same_site(link.opinion.collection.url, iri.value)
    }
    return links, opinions, Independence(opinions) if len(links) > 1 else None


def _commonest(said: Iterable[tuple[str, Collection]]) -> str:
    """The text that the most independent collections give."""
    counts = Counter(text for text, _ in set(said) if text)
    return min(counts, key=lambda text: (-counts[text], text), default="")


def _aspects(
    document: Document, opinions: Set[Opinion], independence: Independence
) -> Iterator[Aspect]:
    clusters = (_without(c, document.struck) for c in aspects_of(opinions, independence))
    originals = {independence.original_of(opinion.collection) for opinion in opinions}
    for number, cluster in enumerate(filter(None, clusters), 1):
        facts: list[Fact] = []
        statements: list[Statement] = []
        if number == 1 and len(originals) > 1:
            facts += [(MH.corroborates, NamedNode(url)) for url in _collections(opinions)]
        # Most keywords have one collection behind them, which goes without saying.
        for place, keyword in enumerate(cluster.keywords, 1):
            if keyword.agreement > 1:
                agreement = mint("aspect", document.iri.value, number, place)
                facts.append((MH.agreement, agreement))
                statements += [
                    (agreement, MH.agreedKey, Literal(keyword_key(keyword.text))),
                    (agreement, MH.agreeingCollections, Literal(keyword.agreement)),
                    (agreement, MH.keywordWeight, _decimal(keyword.weight)),
                ]
        yield _aspect(cluster, facts, statements)


def _without(cluster: Cluster, struck: Set[str]) -> Cluster | None:
    """Whoever strikes out an aspect's label strikes out the aspect."""
    if not struck:
        return cluster
    kept = tuple(word for word in cluster.keywords if keyword_key(word.text) not in struck)
    is_gone = not kept or keyword_key(cluster.label) in struck
    return None if is_gone else replace(cluster, keywords=kept)


def _sole_aspects(opinion: Opinion) -> list[Aspect]:
    return [_aspect(cluster) for cluster in aspects_of([opinion], Independence({opinion}))]


def _aspect(
    cluster: Cluster, facts: Iterable[Fact] = (), statements: Iterable[Statement] = ()
) -> Aspect:
    keywords, count = tuple(keyword.text for keyword in cluster.keywords), cluster.agreement
    return Aspect(
        keywords,
        f"{count} independent collections" if count > 1 else "1 collection",
        _collections(cluster.opinions),
        cluster.label,
        facts=(
            (MH.independentCollections, Literal(count)),
            (MH.weight, _decimal(cluster.weight)),
            (MH.keywordList, Literal(KEYWORD_SEPARATOR.join(keywords))),
            *((MH.restsOn, section_iri(opinion)) for opinion in cluster.opinions),
            *facts,
        ),
        statements=tuple(statements),
    )


def _collections(opinions: Iterable[Opinion]) -> tuple[str, ...]:
    return tuple(sorted({opinion.collection.url for opinion in opinions}))


def _decimal(number: float) -> Literal:
    """In the store's own spelling, so that an unchanged record is seen to be unchanged."""
    return Literal(f"{number:.3f}".rstrip("0").rstrip("."), datatype=XSD.decimal)
