"""The body of a text or of a slide, as lines for the analyser and tables."""

from collections.abc import Iterable
from dataclasses import replace

from ingest.readers.file_properties import property_hints
from ingest.readers.office.parts import Block, Cells, OfficeFile
from ingest.structure.analyser import analyse
from ingest.structure.document import Document
from ingest.structure.line import Line, Zone
from ingest.tables.build import build_table
from ingest.tables.table import Table


def read_prose(file: OfficeFile) -> tuple[Document, list[Table]]:
    lines, tables = lines_and_tables(block for part in file.parts for block in part.blocks)
    return analyse(lines, property_hints(file.properties), wrapped=False), tables


def lines_and_tables(
    blocks: Iterable[Block], page: int | None = None
) -> tuple[list[Line], list[Table]]:
    """Cells in a single row or column only frame their text, and are no table."""
    lines: list[Line] = []
    tables: list[Table] = []
    for block in blocks:
        if not isinstance(block, Cells):
            lines.append(block)
            continue
        if table := build_table(block.grid(), page=page):
            tables.append(table)
        zone: Zone = "table" if table else "body"
        lines += (Line(text, 0, gap=1, zone=zone) for row in block.rows for text in row if text)
    return [replace(line, number=n, page=page) for n, line in enumerate(lines, 1)], tables
