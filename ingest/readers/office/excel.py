"""Excel's workbooks, as calamine reads them."""

import io
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum

from ingest.readers.office.number_formats import Unit, Units, xls_units, xlsx_units
from ingest.readers.office.parts import Cells, Part, number_text, plain_cell
from ingest.readers.zipped_xml import ZippedXml
from ingest.tables.table import Span


def xls_sheets(data: bytes) -> list[Part]:
    return _sheets(data, xls_units(data))


def xlsx_sheets(data: bytes) -> list[Part]:
    """With their comments and text boxes, which calamine does not read."""
    parts = ZippedXml(data)
    main = parts.related_to("")["officeDocument"]
    related = parts.relationships(main)
    stored = {
        each.get("name"): related[key][1]
        for each in parts.root(main).iter("{*}sheet")
        for key in each.xpath("@*[local-name() = 'id']")
        if key in related
    }
    sheets = _sheets(data, xlsx_units(parts, parts.related_to(main).get("styles"), stored))
    for sheet in sheets:
        sheet.notes += filter(None, _notes(parts, stored.get(sheet.name, "")))
    return sheets


def _sheets(data: bytes, units: dict[str, Units]) -> list[Part]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = (each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet)
    sheets = (book.get_sheet_by_name(name, load_merged_cells=True) for name in names)
    return [Part([_cells(sheet, units.get(sheet.name, {}))], sheet.name) for sheet in sheets]


def _notes(parts: ZippedXml, sheet: str) -> Iterator[str]:
    for kind, name in parts.relationships(sheet).values():
        if kind in ("drawing", "comments"):
            for each in parts.root(name).iter("{*}p", "{*}text"):
                runs = (*each.iterfind("{*}t"), *each.iterfind("{*}r/{*}t"))
                yield plain_cell("".join(run.text or "" for run in runs))


def _cells(sheet: CalamineSheet, units: Units) -> Cells:
    """Its rows count from the top of the sheet, and its columns from the first that is used."""
    if sheet.start is None:
        return Cells()
    margin = sheet.start[1]
    rows = [
        []
        if row.count("") == len(row)
        else ["" if v == "" else _text(v, units.get((y, x))) for x, v in enumerate(row, margin)]
        for y, row in enumerate(sheet.iter_rows())
    ]
    merges = [
        Span(top, left - margin, bottom - top + 1, right - left + 1)
        for (top, left), (bottom, right) in sheet.merged_cell_ranges
        if left >= margin
    ]
    return Cells(rows, merges)


def _text(value: str | float | date | time | timedelta, unit: Unit | None) -> str:
    match value:
        case str():
            return plain_cell(value)
        case bool():
            return str(value).upper()
        case float() | int():
            return unit.written(value) if unit else number_text(value)
        case datetime():
            return value.isoformat(" ", "seconds")
        case timedelta():
            minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
            return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)
