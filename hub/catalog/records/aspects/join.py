"""A document's aspects on all bases, as statements of its record."""

from collections.abc import Iterator, Mapping, Sequence

from pyoxigraph import Literal, NamedNode, Store

from hub.catalog.records.aspects.corrected import corrected_aspects, struck_keys
from hub.catalog.records.aspects.declared import DeclaredAspects
from hub.catalog.records.aspects.linked import LinkedAspects
from hub.catalog.records.aspects.provider import Aspect, Document, Provider
from hub.catalog.records.basis import Basis
from hub.catalog.records.descriptions import Description
from hub.catalog.records.shared_nodes import KEYWORDS
from hub.catalog.terms import Fact, Statement, mint
from hub.vocabulary import MH, PROV, RDF, RDFS
from ingest.aspects.keywords import keyword_key


class Aspects:
    """Lives for one batch of records, during which no source changes."""

    def __init__(self, store: Store) -> None:
        self.linked = LinkedAspects(store)
        self._providers: dict[Basis, Provider] = {
            Basis.CORRECTED: corrected_aspects,
            Basis.DECLARED: DeclaredAspects(store),
            Basis.LINKED: self.linked,
        }

    def of(
        self,
        iri: NamedNode,
        descriptions: Sequence[Description],
        values: Mapping[str, Sequence[str]],
        targets: Sequence[NamedNode],
    ) -> Iterator[Statement]:
        document = Document(iri, descriptions, values, targets, struck_keys(descriptions))
        for rank, (basis, aspect) in enumerate(self._joined(document), 1):
            node = mint("aspect", iri.value, rank)
            yield iri, MH.aspect, node
            yield node, MH.rank, Literal(rank)
            yield from ((node, *fact) for fact in _facts(basis, aspect))
            yield from aspect.statements

    def _joined(self, document: Document) -> Iterator[tuple[Basis, Aspect]]:
        """Each keyword stands under its surest basis."""
        given: dict[str, Basis] = {}
        for basis in filter(self._providers.__contains__, Basis):
            for aspect in self._providers[basis](document, dict(given)):
                new: dict[str, str] = {}
                for keyword in aspect.keywords:
                    if (key := keyword_key(keyword)) and key not in document.struck:
                        new.setdefault(key, keyword)
                if basis is Basis.LINKED:
                    # How others see a page is told whole, though the page may say the same.
                    outranked = {key for key in new if given.get(key, basis) is not basis}
                    found_by = tuple(new.pop(key) for key in outranked)
                elif new := {key: keyword for key, keyword in new.items() if key not in given}:
                    gone = new.keys() | document.struck
                    found_by = tuple(t for t in aspect.found_by if keyword_key(t) not in gone)
                else:
                    continue
                given |= dict.fromkeys(new, basis)
                yield basis, aspect._replace(keywords=tuple(new.values()), found_by=found_by)


def _facts(basis: Basis, aspect: Aspect) -> Iterator[Fact]:
    yield RDF.type, MH.Aspect
    yield MH.basis, Literal(basis.value)
    yield RDFS.label, Literal(aspect.label or aspect.keywords[0])
    yield MH.evidence, Literal(aspect.evidence)
    for keyword in aspect.keywords:
        yield MH.keywordText, Literal(keyword)
        yield MH.keyword, KEYWORDS.node(keyword)
    for term in aspect.found_by:
        yield MH.otherTerm, Literal(term)
        yield MH.otherKey, Literal(keyword_key(term))
    yield from ((PROV.wasDerivedFrom, NamedNode(source)) for source in aspect.sources)
    yield from aspect.facts
