"""The declared aspects that come from outside RDF: printed lines, properties, labels and tags."""

from collections.abc import Iterator

from pyoxigraph import NamedNode, Store

from hub.catalog.graphs import least, properties
from hub.catalog.records.aspects.provider import Aspect
from hub.catalog.records.descriptions import Description
from hub.vocabulary import MH
from ingest.aspects.subjects import keywords_in


def listed_keywords(store: Store, said: Description) -> Iterator[Aspect]:
    if not (said.source and said.is_the_source):
        return
    nodes = (node.value for node in said.inferred.get(MH.statedKeywords, ()))
    for node in sorted(nodes, key=lambda iri: (len(iri), iri)):  # they end in their numbers
        found = properties(store, NamedNode(node), said.graph)
        evidence = least(found, MH.keywordEvidence) or ""
        for written in (least(found, MH.keywordLine) or "").split("; "):
            for keyword in keywords_in(written):
                yield Aspect((keyword,), evidence, (said.source.url,))
