"""The data tables of an HTML page."""

from selectolax.lexbor import LexborHTMLParser

from ingest.tables.table import Table


def read_tables(tree: LexborHTMLParser) -> tuple[Table, ...]:
    return tuple(
        Table(tuple(tuple(c.text().strip() for c in row.css("th, td")) for row in table.css("tr")))
        for table in tree.css("table:has(th)")
    )
