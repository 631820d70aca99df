"""A document's tables as triples."""

from collections.abc import Iterator, Sequence

from pyoxigraph import NamedNode

from hub.catalog.terms import Statement, mint
from hub.vocabulary import MH, RDF
from ingest.tables.table import Table


def describe_tables(url: str, tables: Sequence[Table]) -> Iterator[Statement]:
    for number in range(1, len(tables) + 1):
        node = mint("table", url, number)
        yield NamedNode(url), MH.table, node
        yield node, RDF.type, MH.Table
