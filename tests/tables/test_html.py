import pytest
from selectolax.lexbor import LexborHTMLParser

from ingest.content import Content
from ingest.readers.formats import read
from ingest.readers.html.tables import read_tables
from ingest.tables.table import Span

DATA = "<table><tr><td>Fruit<td>Price<tr><td>Apple<td>3<tr><td>Pear<td>4</table>"
ROWS = (("Fruit", "Price"), ("Apple", "3"), ("Pear", "4"))


def tables(html):
    tree = LexborHTMLParser(html)
    before = tree.html
    found = read_tables(tree)
    assert tree.html == before
    return found


def test_spans_headers_and_caption():
    (table,) = tables("""<table><caption> Sales,
        by year</caption>
        <tfoot><tr><th>All<td>4<td>6</tfoot>
        <thead><tr><th rowspan=0>Region<th colspan="2px">Sales<tr><td>2003<td>2004</thead>
        <tr><th>East<td>4<td><tr><th>West<td>0<td>6""")
    assert table.rows == (
        ("Region", "Sales", None),
        (None, "2003", "2004"),
        ("East", "4", ""),
        ("West", "0", "6"),
        ("All", "4", "6"),
    )
    assert table.spans == (Span(0, 0, 2, 1), Span(0, 1, 1, 2))
    assert (table.header_rows, table.header_columns, table.caption) == (2, 1, "Sales, by year")


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("one<br>two", "one two"),
        ("<ul><li>a<li>b</ul>", "a b"),
        ("<b>1</b>.5&nbsp;V", "1.5 V"),
        ("12<sup>3</sup>", "12³"),
        ("<span style='display: none'>0007</span>7<script>x()</script><!-- old -->", "7"),
        ("<ruby>電池<rt>でんち</rt></ruby>", "電池"),
        ("<img src=y.png alt=Yes>", "Yes"),
    ],
)
def test_a_cell_holds_what_a_reader_sees(markup, text):
    (table,) = tables(f"<table><tr><th>A<th>B<tr><td>x<td>{markup}</table>")
    assert table.rows[1][1] == text


@pytest.mark.parametrize(
    "html",
    [
        DATA.replace("<table>", "<table role=presentation>"),
        "<table><tr><td>one<tr><td>column</table>",
        "<table><tr><td><h1>Site</h1><td>Logo<tr><td>Menu<td>Welcome</table>",
        "<table><tr><td><a href=a>Home</a><td><a href=b>News</a>"
        "<tr><td><a href=c>Shop</a><td><a href=d>Help</a></table>",
        f"<table><tr><td>Menu<td>{'A long story. ' * 60}<tr><td>Links<td>Footer</table>",
        "<table><tr><td rowspan=2><img alt=Tip><th>Tip<tr><td>Save your work.</table>",
        "<table><tr><td>•<td>First point<tr><td>•<td>Second point</table>",
        "<table><tr><td>Name<td><input name=n><tr><td>Town<td><input name=t></table>",
        "<table summary='Navigation header'><tr><th colspan=2>Two<tr><td>Prev<td>Next</table>",
    ],
)
def test_layout_is_left_out(html):
    assert tables(html) == ()


def test_data_within_layout_is_found():
    (table,) = tables(f"<table><tr><td>Menu<td>{DATA}<tr><td>a<td>b</table>")
    assert table.rows == ROWS


def test_huge_spans_stay_within_the_size_of_the_markup():
    (table,) = tables("<table><tr><th>A<th>B<tr><td>Apple<td colspan=99999 rowspan=99999>3")
    assert table.rows[1] == ("Apple", "3")
    assert tables("<table><tr>" + "<th>A" * 2000 + "<tr><td>x<td>y" * 2000) == ()


def test_markdown():
    text = b"# Shop\n\n| Fruit | Price |\n|--|--:|\n| Apple | 3 |\n| Pear | 4 |\n"
    (reading,) = read(Content("file:///shop.md", text))
    assert [(table.rows, table.header_rows) for table in reading.tables] == [(ROWS, 1)]
