from datetime import date

import pytest
import xlwt
from openpyxl.comments import Comment

from ingest.errors import Unreadable
from ingest.readers.office.sheets import MOST_CELLS_OF_A_SHEET
from ingest.tables.table import Span
from tests.structure.documents import document, front, readings
from tests.support import office

MAKERS = {"xlsx": office.xlsx, "xls": office.xls, "ods": office.ods}
FARES = (("Route", "Fare"), ("North pier", "300"), ("South pier", "450"))


def tables(data, name):
    (reading,) = readings(data, name)
    return reading.tables


@pytest.mark.parametrize("format", MAKERS)
def test_title_rows_merged_headers_and_dates(format):
    rows = [
        ["Table 3"],
        ["Passengers by route"],
        ["Date: 12 March 2021"],
        [],
        ["Route", "Opened", "Passengers", None],
        [None, None, "Adults", "Children"],
        ["North pier", date(1999, 4, 3), 1200, 0.1 + 0.2],
        [],
        ["South pier", date(2004, 1, 2), 800, 45],
        ["Source: the harbour office"],
    ]
    merges = [(4, 5, 0, 0), (4, 5, 1, 1), (4, 4, 2, 3)]
    if format == "ods":
        rows[6][3] = "0.3"
    (reading,) = readings(MAKERS[format]({"Traffic": rows}, merges), f"a.{format}")
    found, (table,) = reading.document, reading.tables
    assert (found.title.value, found.date.value) == ("Passengers by route", "2021-03-12")
    assert table.rows[2:] == (
        ("North pier", "1999-04-03", "1200", "0.3"),
        ("South pier", "2004-01-02", "800", "45"),
    )
    assert (table.header_rows, Span(0, 2, 1, 2) in table.spans) == (2, True)
    assert "Passengers by route" in table.caption


@pytest.mark.parametrize("format", MAKERS)
def test_each_sheet_with_text_is_a_division(format):
    found = document(MAKERS[format]({"Fares": FARES, "Blank": [], "注": [["休航"]]}), f"a.{format}")
    assert [(d.title, d.text[-3:]) for d in found.divisions] == [("Fares", "450"), ("注", "休航")]
    assert found.title is None


def test_tables_below_and_beside_each_other_are_apart():
    boats = (("Boat", "Seats"), ("Gull", "40"), ("Tern", "12"))
    below = tables(office.xlsx({"S": [*FARES, [], ["Boats"], *boats]}), "a.xlsx")
    assert [(t.caption, t.rows) for t in below] == [("S", FARES), ("Boats", boats)]
    rows = [[*left, None, *right] for left, right in zip(FARES, boats, strict=True)]
    assert [t.rows for t in tables(office.xlsx({"S": rows}), "a.xlsx")] == [FARES, boats]


def test_a_comment_is_text_of_its_sheet():
    book = office.workbook({"Fares": FARES})
    book["Fares"]["B2"].comment = Comment("Raised in spring", "Ann")
    assert "Raised in spring" in document(office.saved(book), "a.xlsx").divisions[0].text


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("above", ["", "Fares, by route\n\n", "sep={}\n"])
def test_any_separator_below_any_title(separator, above):
    text = above.format(separator) + "".join(separator.join(row) + "\r\n" for row in FARES)
    assert [table.rows for table in tables(text.encode("utf-16"), "a.csv")] == [FARES]


def test_decimal_commas_are_no_separators():
    (table,) = tables("Route;Fare, net\nNorth;1,5\nSouth;2,5\n", "a.csv")
    assert table.rows[1] == ("North", "1,5")


def test_an_open_quotation_mark_is_named_by_its_line():
    with pytest.raises(Unreadable, match="line 2 is never closed"):
        readings('Route,Fare\n"North,3\nSouth,4\n', "a.csv")
    assert tables('Size\tFare\n"5 long\t3\n6\t4\n', "a.tsv")[0].rows[1] == ('"5 long', "3")


def test_a_sheet_past_the_limit_has_its_text_and_says_that_it_has_no_cells():
    text = "Route,Fare\n" + "North,3\n" * (MOST_CELLS_OF_A_SHEET // 2) + "Skerry,9\n"
    (reading,) = readings(text, "a.csv")
    assert (reading.tables, reading.document.text[-8:]) == ((), "Skerry\t9")
    assert "gives no table" in reading.warnings[0]


def test_a_url_map_is_no_document():
    assert not readings("file\turl\na.txt\thttps://example.org/a\n", "urls.tsv")


@pytest.mark.parametrize("format", MAKERS)
def test_a_table_away_from_the_corner_keeps_its_merged_cells(format):
    rows = [[], [], *([None, None, *row] for row in FARES), [None, None, "Closed in winter"]]
    rows += [[None, None, "Skerry", "900"]]
    (table,) = tables(MAKERS[format]({"S": rows}, [(5, 5, 2, 3)]), f"a.{format}")
    assert table.spans == (Span(3, 0, 1, 2),)


@pytest.mark.parametrize(
    ("above", "title", "creators"),
    [
        (["Ministry of Transport", "Ferry fares"], "Ferry fares", ["Ministry of Transport"]),
        (["Ferry fares", "by route and season"], "Ferry fares by route and season", []),
        (["Sales by Division", "First quarter"], "Sales by Division", []),
        (["Project Status Report", "Ferries"], "Project Status Report", []),
    ],
)
def test_a_title_is_told_from_its_maker(above, title, creators):
    found = document(office.xlsx({"S": [*([text] for text in above), *FARES]}), "a.xlsx")
    assert front(found)[:2] == (title, creators)


def test_a_sheet_that_spans_too_many_cells_is_called_so():
    book = office.workbook({"S": FARES})
    book["S"]["XFD1048576"] = "x"
    with pytest.raises(Unreadable, match="100 million cells"):
        readings(office.saved(book), "a.xlsx")


def test_an_accounts_name_is_no_creator():
    book = office.workbook({"S": FARES})
    book.properties.creator = "alee2"
    assert document(office.saved(book), "a.xlsx").creators == ()


SHOWN = [
    (0.85, "0%", "85%"),
    (0.0712, "0.0%;[Red]-0.0%", "7.12%"),
    (85, '0.0"%"', "85%"),
    (-1200.5, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', "-$1200.5"),
    (12, "#,##0.00\\ [$€-407]", "12 €"),
    (300, '#,##0"円"', "300円"),
    (300, "[$¥-411]#,##0", "¥300"),
    (5000, '#,##0,"千円"', "5000"),
    (5000, '[>999]0.0,"k";0', "5000"),
    (7, "#,##0_ ;[Red]\\-#,##0\\ ", "7"),
    (830, '0"h"00', "830"),
    ("none", "0%", "none"),
]


@pytest.mark.parametrize("format", ["xlsx", "xls"])
def test_a_number_keeps_the_unit_that_its_format_shows(format):
    new, old = office.workbook({"S": []}), xlwt.Workbook()
    sheet = old.add_sheet("S")
    for y, (value, code, _) in enumerate(SHOWN, 2):
        new["S"].cell(y + 1, 28, value).number_format = code
        sheet.write(y, 27, value, xlwt.easyxf(num_format_str=code))
    found = document(office.saved(new if format == "xlsx" else old), f"a.{format}")
    assert found.divisions[0].text.split("\n") == [shown for *_, shown in SHOWN]
