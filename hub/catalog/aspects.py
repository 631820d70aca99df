"""How the stored link collections see a document: the aspect part of its record."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from pyoxigraph import DefaultGraph, Literal, NamedNode, Store

from hub.catalog.terms import Statement, mint
from hub.vocabulary import MH, PROV, RDF, RDFS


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
        self._store = store

    def of(self, document: NamedNode, spellings: Sequence[NamedNode]) -> OutsideView:
        """The view of a document, given those of its spellings that are an mh:target."""
        collections: dict[str, set[str]] = defaultdict(set)
        texts: list[str] = []
        for spelling in spellings:
            for quad in self._store.quads_for_pattern(None, MH.target, spelling, DefaultGraph()):
                said = {
                    q.predicate: q.object.value
                    for q in self._store.quads_for_pattern(quad.subject, None, None, DefaultGraph())
                    if isinstance(q.object, NamedNode | Literal)
                }
                texts.append(said[MH.linkText])
                if MH.heading in said:
                    collections[said[MH.heading]].add(said[MH.collection])
        statements: list[Statement] = []
        for rank, label in enumerate(sorted(collections, key=lambda h: (-len(collections[h]), h))):
            aspect = mint("aspect", document.value, rank + 1)
            statements += [
                (document, MH.aspect, aspect),
                (aspect, RDF.type, MH.Aspect),
                (aspect, MH.rank, Literal(rank + 1)),
                (aspect, RDFS.label, Literal(label)),
                (aspect, MH.keywordText, Literal(label.lower())),
                *((aspect, PROV.wasDerivedFrom, NamedNode(url)) for url in collections[label]),
            ]
        return OutsideView(min(texts, default=None), None, tuple(statements))
