"""A document's printed references as triples."""

from collections.abc import Iterable, Iterator, Sequence

from pyoxigraph import Literal, NamedNode

from hub.catalog.reference_entry import describe_reference
from hub.catalog.terms import Statement, mint
from hub.vocabulary import MH
from ingest.structure.document import Reference
from ingest.urls import absolute, address_of, without_fragment
from ingest.values.citations.keys import keys_of_reference, without_containers
from ingest.values.citations.parts import with_authors_repeated


def describe_references(page: NamedNode, references: Sequence[Reference]) -> Iterator[Statement]:
    """An entry has keys, not a link: the work that it names may come later, or go."""
    texts = with_authors_repeated(each.text for each in references)
    all_keys = without_containers(
        [
            keys_of_reference(text, _urls(entry.links, page.value))
            for entry, text in zip(references, texts, strict=True)
        ]
    )
    for number, (entry, keys) in enumerate(zip(references, all_keys, strict=True), 1):
        node = mint("reference", page.value, number)
        yield page, MH.printedReference, node
        yield from describe_reference(node, number, entry.text, keys)
        if entry.label:
            yield node, MH.referenceLabel, Literal(entry.label)


def _urls(links: Iterable[str], base: str) -> list[str]:
    urls = filter(None, (absolute(link, base) for link in links))
    return [url for url in urls if address_of(without_fragment(url)) != address_of(base)]
