"""An entry of a list of references as triples, whether it was printed or declared."""

from collections.abc import Iterable, Iterator

from pyoxigraph import Literal, NamedNode

from hub.catalog.terms import Statement
from hub.vocabulary import MH, RDF


def describe_reference(
    node: NamedNode, number: int, text: str, keys: Iterable[str]
) -> Iterator[Statement]:
    yield node, RDF.type, MH.Reference
    yield node, MH.referenceNumber, Literal(number)
    yield node, MH.referenceText, Literal(text)
    for key in sorted(keys):
        yield node, MH.citedKey, Literal(key)
