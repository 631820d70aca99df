"""The basis `declared`: the subjects, tags and categories that sources state."""

from collections.abc import Iterator

from pyoxigraph import Store

from hub.catalog.records import alignment
from hub.catalog.records.aspects.keyword_lists import listed_keywords
from hub.catalog.records.aspects.provider import Aspect, Document, Given
from ingest.aspects.subjects import keywords_in


class DeclaredAspects:
    def __init__(self, store: Store) -> None:
        self._store = store

    def __call__(self, document: Document, _: Given) -> Iterator[Aspect]:
        for said in sorted(document.descriptions, key=lambda d: (d.graph.value, d.node.value)):
            yield from listed_keywords(self._store, said)
            if not (said.source and said.declares and said.counts):
                continue
            stated = said.declared.keys() & alignment.SUBJECTS.keys()
            for predicate in sorted(stated, key=lambda p: (alignment.SUBJECTS[p], p.value)):
                for value in said.declares.follow(said.node, said.declared, (predicate,)):
                    for text, _language in said.declares.texts(value, may_borrow=False):
                        for keyword in keywords_in(text):
                            yield Aspect((keyword,), text, (said.source.url,))
