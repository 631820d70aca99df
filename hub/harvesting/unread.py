"""The pages that link collections list, and that the hub has not read."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from pyoxigraph import Literal, NamedNode, Store

from hub.catalog.graphs import is_used, subjects, values
from hub.errors import BadArgument
from hub.vocabulary import MH, RDF
from ingest.aspects.keywords import keyword_key
from ingest.harvest.lead import Way
from ingest.urls import address_of, is_web


def unread_pages(store: Store, aspects: Collection[str]) -> list[str]:
    """Those that have all the aspects, with the most often listed first."""
    wanted = [_documents_with(store, aspect) for aspect in aspects]
    listings: Counter[NamedNode] = Counter()
    spellings = defaultdict(list)
    for url, count in Counter(_targets(store)).items():
        for document in subjects(store, MH.key, Literal(address_of(url))):
            is_read = "read" in values(store, document, MH.standing)
            if not is_read and all(document in documents for documents in wanted):
                listings[document] += count
                spellings[document].append(url)
    # The shortest has no tracking parameters.
    chosen = {
        min(urls, key=lambda url: (url.startswith("http:"), len(url), url)): listings[document]
        for document, urls in spellings.items()
    }
    return sorted(chosen, key=lambda url: (-chosen[url], url))


def _targets(store: Store) -> Iterator[str]:
    for collection in subjects(store, RDF.type, MH.LinkCollection):
        # Else each run would crawl on from the lists that the last one fetched.
        is_fetched = Way.LINKED in values(store, collection, MH.foundBy)
        if not is_fetched or is_used(store, MH.seed, collection):
            for section in subjects(store, MH.collection, collection):
                # No server is told of an app's route, so it would send another page.
                targets = values(store, section, MH.target)
                yield from (url for url in targets if is_web(url) and "#" not in url)


def _documents_with(store: Store, aspect: str) -> set[NamedNode]:
    found = {
        document
        for node in subjects(store, MH.aspectKey, Literal(keyword_key(aspect)))
        for document in subjects(store, MH.aspect, node)
    }
    if not found:
        raise BadArgument(
            f"no document has the aspect {aspect!r}; `metahub query count-by-aspect` lists them"
        )
    return found
