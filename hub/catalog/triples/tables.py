"""A document's tables as triples. A cell that states a fact is that fact's node too."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from pyoxigraph import Literal, NamedNode

from hub.catalog.terms import Statement, mint
from hub.vocabulary import MH, RDF, RDFS, XSD
from ingest.tables.attributes import without_unit
from ingest.tables.facts import Fact, Name, facts_of
from ingest.tables.table import Table
from ingest.values.runs import without_note_marks
from ingest.values.text import header_key

_DECIMAL_DIGITS = 18
"""On each side of the point: what the store's xsd:decimal holds."""


def describe_tables(url: str, tables: Sequence[Table]) -> Iterator[Statement]:
    first_part = None
    for number, table in enumerate(tables, 1):
        first_part = first_part if table.continues else table
        node = mint("table", url, number)
        yield NamedNode(url), MH.table, node
        yield node, RDF.type, MH.Table
        yield node, MH.tableNumber, Literal(number)
        yield node, MH.headerRows, Literal(table.header_rows)
        yield node, MH.headerColumns, Literal(table.header_columns)
        yield node, MH.orientation, Literal(table.orientation)
        if table.caption:
            yield node, MH.caption, Literal(table.caption)
        if table.page:
            yield node, MH.page, Literal(table.page)
        if table.continues:
            yield node, MH.continues, mint("table", url, number - 1)
        yield from _cells(url, number, table)
        yield from _facts(url, number, facts_of(table, first_part))


def _cells(url: str, number: int, table: Table) -> Iterator[Statement]:
    """An empty cell is left out, unless it spans."""
    node = mint("table", url, number)
    spans = {(span.row, span.column): span for span in table.spans}
    for y, row in enumerate(table.rows):
        for x, text in enumerate(row):
            span = spans.get((y, x))
            if not (text or span):
                continue
            cell = mint("cell", url, number, y + 1, x + 1)
            yield node, MH.cell, cell
            yield cell, MH.row, Literal(y + 1)
            yield cell, MH.column, Literal(x + 1)
            yield cell, MH.value, Literal(text or "")
            if span and span.rows > 1:
                yield cell, MH.rowSpan, Literal(span.rows)
            if span and span.columns > 1:
                yield cell, MH.columnSpan, Literal(span.columns)


def _facts(url: str, number: int, facts: Iterable[Fact]) -> Iterator[Statement]:
    """An item or an attribute is one node, which all its facts in the table share."""
    names: dict[Name, NamedNode] = {}
    stated: dict[NamedNode, set[NamedNode]] = {}
    for fact in facts:
        cell = mint("cell", url, number, fact.row + 1, fact.column + 1)
        if cell not in stated and fact.quantity:
            yield cell, MH.number, _number(fact.quantity.number)
            if fact.quantity.unit:
                yield cell, MH.unit, Literal(fact.quantity.unit)
        linked = stated.setdefault(cell, set())
        for role, name in ((MH.item, fact.item), (MH.attribute, fact.attribute)):
            if name and name not in names:
                names[name] = mint("header", url, number, len(names) + 1)
                yield from _header(names[name], name)
            if name and names[name] not in linked:
                linked.add(names[name])
                yield cell, role, names[name]


def _header(node: NamedNode, name: Name) -> Iterator[Statement]:
    """It is found by the whole name or a part, with or without its unit, kind and notes."""
    yield node, RDFS.label, Literal(str(name))
    spellings = {str(name), " ".join(name.parts), *name.parts, f"{name.kind} {name.parts[-1]}"}
    spellings |= set(map(without_note_marks, spellings))
    keys = {header_key(form) for text in spellings for form in (text, without_unit(text))}
    for key in sorted(keys - {""}):
        yield node, MH.headerKey, Literal(key)


def _number(number: Decimal) -> Literal:
    if abs(number.adjusted()) < _DECIMAL_DIGITS and number == round(number, _DECIMAL_DIGITS // 2):
        return Literal(f"{number:f}", datatype=XSD.decimal)
    return Literal(float(number))
