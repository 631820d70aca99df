"""The tables of a Word document."""

from docx.document import Document as WordDocument

from ingest.readers.docx.xml import Element, W, is_on, number, text_of, value, within
from ingest.tables.build import build_table
from ingest.tables.grid import Cell
from ingest.tables.table import Table

_MOST_COLUMNS = 63  # Word's own limit


def word_tables(word: WordDocument) -> dict[Element, Table]:
    """By their elements. One of a single row or column only frames its text, and is left out."""
    elements = word.element.body.iter(f"{W}tbl")
    tables = ((each, build_table(_grid(each), _caption(each))) for each in elements)
    return {element: table for element, table in tables if table}


def _grid(table: Element) -> list[list[Cell]]:
    grid: list[list[Cell]] = []
    for row in within(table, "tr"):
        header = is_on(value(row, "trPr/tblHeader"))
        cells = [Cell() for _ in range(min(number(value(row, "trPr/gridBefore")), _MOST_COLUMNS))]
        for element in within(row, "tc"):
            continues = value(element, "tcPr/vMerge") in ("", "continue")
            above = grid[-1][len(cells) :] if grid else []
            cell = above[0] if continues and above else _cell(element, header)
            cells += [cell] * min(number(value(element, "tcPr/gridSpan"), 1), _MOST_COLUMNS)
        grid.append(cells)
    return grid


def _cell(element: Element, header: bool) -> Cell:
    runs = [run for run in within(element, "r") if text_of(run).strip()]
    bold = bool(runs) and all(is_on(value(run, "rPr/b")) for run in runs)
    return Cell(_text(list(within(element, "p"))), header=header, bold=bold)


def _caption(table: Element) -> str | None:
    above = table.getprevious()
    is_caption = (value(above, "pPr/pStyle") or "").lower().endswith("caption")
    return _text([above]) if is_caption else value(table, "tblPr/tblCaption")


def _text(paragraphs: list[Element]) -> str:
    texts = ("".join(map(text_of, within(paragraph, "r"))) for paragraph in paragraphs)
    return " ".join(" ".join(texts).split())
