"""The tables of a Word document."""

import re

from ingest.readers.docx.runs import runs_of
from ingest.readers.docx.styles import Styles
from ingest.readers.docx.xml import all_within, is_on, number, text_of, value, within
from ingest.readers.zipped_xml import Element
from ingest.tables.build import build_table
from ingest.tables.grid import Cell, cell_text
from ingest.tables.table import Table
from ingest.values.runs import joined_lines

_MOST_COLUMNS = 63  # Word's own limit


def word_tables(body: Element, styles: Styles) -> dict[Element, Table]:
    """By their elements. One of a single row or column only frames its text, and is left out."""
    elements = all_within(body, "tbl")
    tables = ((each, build_table(_grid(each, styles), _caption(each, styles))) for each in elements)
    return {element: table for element, table in tables if table}


def _grid(table: Element, styles: Styles) -> list[list[Cell]]:
    grid: list[list[Cell]] = []
    for row in within(table, "tr"):
        header = is_on(value(row, "trPr/tblHeader"))
        cells = [Cell() for _ in range(min(number(value(row, "trPr/gridBefore")), _MOST_COLUMNS))]
        for element in within(row, "tc"):
            continues = value(element, "tcPr/vMerge") in ("", "continue")
            above = grid[-1][len(cells) :] if grid else []
            cell = above[0] if continues and above else _cell(element, header, styles)
            cells += [cell] * min(number(value(element, "tcPr/gridSpan"), 1), _MOST_COLUMNS)
        grid.append(cells)
    return grid


def _cell(element: Element, header: bool, styles: Styles) -> Cell:
    runs = [run for run in within(element, "r") if text_of(run).strip()]
    bold = bool(runs) and all(is_on(value(run, "rPr/b")) for run in runs)
    return Cell(_text(list(within(element, "p")), styles), header=header, bold=bold)


def _caption(table: Element, styles: Styles) -> str | None:
    above = table.getprevious()
    is_caption = (value(above, "pPr/pStyle") or "").lower().endswith("caption")
    return _text([above], styles) if is_caption else value(table, "tblPr/tblCaption")


def _text(paragraphs: list[Element], styles: Styles) -> str:
    texts = ("".join(text for _, text in runs_of(each, styles)) for each in paragraphs)
    return cell_text(joined_lines(line for text in texts for line in re.split("[\n\t]", text)))
