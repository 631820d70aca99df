"""The units that Excel's number formats add to cells: 85%, $1200, 300円. calamine gives none."""

import io
import re
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

import xlrd

from ingest.readers.office.parts import number_text
from ingest.readers.zipped_xml import ZippedXml

_BUILT_IN = {"9": "0%", "10": "0.00%"}
"""The built-in currencies take the reader's sign, unless the file spells them out."""
_TOKEN = re.compile(r'"([^"]*)"|\\(.)|\[\$([^]-]*)[^]]*\]|[_*].|\[[^]]*\]|(General|.)', re.I)
_PLAIN_NUMBER = re.compile(r"[+(]? *(%?[#0?][#0?,.]*(?<!,) *%?|General)[ )]*", re.IGNORECASE)
"""A comma at the end divides by 1,000, so the unit would not be that of the stored number."""
_CURRENCY = re.compile(r"[A-Z]{0,2}\$|[€£¥￥₹₩]|[A-Z]{3}")
_CELL = re.compile(r"([A-Z]+)(\d+)")


class Unit(NamedTuple):
    before: str = ""
    after: str = ""
    factor: int = 1

    def written(self, value: float) -> str:
        return (
            f"{'-' * (value < 0)}{self.before}{number_text(abs(value) * self.factor)}{self.after}"
        )


Units = dict[tuple[int, int], Unit]
"""By row and column, from 0."""


def unit_of(code: str) -> Unit | None:
    """From the first section of a format, which is that for positive numbers."""
    pattern, before, after = "", "", ""
    for *literals, symbol in _TOKEN.findall(code):
        if symbol == ";":
            break
        if after.strip() and symbol in ("0", "#"):  # the words part its digits, as in 8h30
            return None
        if symbol and symbol.isascii() and symbol != "$":
            pattern += symbol
        elif pattern.strip("+( "):
            after += symbol + "".join(literals)
        else:
            before += symbol + "".join(literals)
    if not _PLAIN_NUMBER.fullmatch(pattern) or re.search(r"\[[<>=]", code):
        return None
    if "%" in pattern:
        return Unit(after="%", factor=100)
    before, after = before.strip("( "), after.rstrip(") ")
    is_unit = re.fullmatch(r" ?(?:[^\W\d_]|[%‰°$€£¥￥₹₩])\D*", after)
    unit = Unit(before if _CURRENCY.fullmatch(before) else "", after if is_unit else "")
    return unit if unit != Unit() else None


def xlsx_units(parts: ZippedXml, styles: str | None, sheets: dict[str, str]) -> dict[str, Units]:
    """`sheets` has the names of their parts. None is parsed unless some style has a unit."""
    root = parts.root(styles)
    own = root.iterfind("{*}numFmts/*")
    codes = _BUILT_IN | {each.get("numFmtId"): each.get("formatCode", "") for each in own}
    by_style = {
        str(number): unit
        for number, style in enumerate(root.iterfind("{*}cellXfs/*"))
        if (unit := unit_of(codes.get(style.get("numFmtId"), "")))
    }
    found: dict[str, Units] = defaultdict(dict)
    for name, part in sheets.items() if by_style else ():
        for row in parts.elements(part, "{*}row"):
            for cell in row:
                unit = by_style.get(cell.get("s", "0"))
                if unit and len(cell) and (place := _CELL.fullmatch(cell.get("r", ""))):
                    found[name][int(place[2]) - 1, _column(place[1])] = unit
    return found


def _column(letters: str) -> int:
    return sum((ord(each) - 64) * 26**power for power, each in enumerate(letters[::-1])) - 1


def xls_units(data: bytes) -> dict[str, Units]:
    found: dict[str, Units] = {}
    with suppress(Exception):  # xlrd is stricter than calamine, and raises errors of every kind
        book = xlrd.open_workbook(
            file_contents=data,
            logfile=io.StringIO(),
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
        )
        by_style = [unit_of(book.format_map[xf.format_key].format_str or "") for xf in book.xf_list]
        for sheet in book if any(by_style) else ():
            found[sheet.name] = {
                (y, x): unit
                for y, row in enumerate(sheet.get_rows())
                for x, cell in enumerate(row)
                if cell.ctype == xlrd.XL_CELL_NUMBER and (unit := by_style[cell.xf_index])
            }
    return found
