"""The basis `filed`: where its owner put a document, in a folder or in the index of its site."""

from collections.abc import Iterator

from pyoxigraph import Store

from hub.catalog.graphs import values
from hub.catalog.records.aspects.provider import Aspect, Document, Given
from hub.catalog.records.stored_links import HEADING_SEPARATOR
from hub.catalog.sources import Source
from hub.vocabulary import MH
from ingest.aspects.filing import folder_keywords, heading_keyword


class FiledAspects:
    def __init__(self, store: Store) -> None:
        self._store = store

    def __call__(self, document: Document, _: Given) -> Iterator[Aspect]:
        """The nearest folder or heading is first."""
        listings = set[tuple[str, str]]()
        for said in sorted(document.descriptions, key=lambda said: said.graph.value):
            if said.source and said.is_the_source:
                yield from _in_folders(said.source)
            elif said.source and said.is_in_an_index:
                paths = values(self._store, said.node, MH.listedUnder, said.graph)
                listings.update((said.source.url, path) for path in paths)
        for index, path in sorted(listings):
            for keyword in filter(None, map(heading_keyword, path.split(HEADING_SEPARATOR)[::-1])):
                yield Aspect((keyword,), f"listed under “{path}”", (index,))


def _in_folders(source: Source) -> Iterator[Aspect]:
    names = source.folder.split("/") if source.folder else []
    if source.url.rpartition("/")[2] == "index.md":  # site generators name a post by its folder
        names = names[:-1]
    for name in reversed(names):
        for keyword in folder_keywords(name):
            yield Aspect((keyword,), f"in the folder “{source.folder}”", (source.url,))
