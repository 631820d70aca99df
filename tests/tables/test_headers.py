import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from hub.catalog.triples.tables import describe_tables
from ingest.readers.html.tables import read_tables
from tests.tables.writing import table

ROWS, COLUMNS = "items-in-rows", "items-in-columns"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Battery|Voltage|Capacity\nA|1.5V|600mAh\nB|1.2V|800mAh", (1, 1, ROWS)),
        ("|A|B\nVoltage|1.5V|1.2V\nCapacity|600mAh|800mAh", (1, 1, COLUMNS)),
        ("Kind|A|B|C\nFoo|1.5V|1.2V|3V\nBar|600mAh|800mAh|90mAh", (1, 1, COLUMNS)),
        ("項目|甲型|乙型\n材質|樹脂|アルミ\n重量|120g|95g", (1, 1, COLUMNS)),
        ("|A|B\nChemistry|Alkaline|NiMH\nVoltage|1.5V|1.2V\nWeight|11g|13g", (1, 1, COLUMNS)),
        ("Year|2001|2002|2003\nVisitors|120|135|160", (1, 1, COLUMNS)),
        ("Year|Visitors\n2001|120\n2002|135", (1, 1, ROWS)),
        ("Command|Meaning\nls|lists files\ncd|changes the folder", (1, 1, ROWS)),
        ("Weight|120 g\nColour|red\nVoltage|1.5 V", (0, 1, COLUMNS)),
        ("Colour|red\nMaterial|steel\nWeight|120 g", (0, 1, COLUMNS)),
        (f"Vans|{'They go out daily. ' * 5}\nBikes|{'They go in town. ' * 4}", (0, 1, COLUMNS)),
        ("Our vans|<|<\nVan|Load|Seats\nSmall|400 kg|2\nLarge|900 kg|3", (2, 1, ROWS)),
        ("Tea|2.10|2.52\nRice|1.00|1.20\nSalt|0.90|1.08", (0, 1, ROWS)),
        ("Van|Load|Range\n|kg|km\nSmall|400|120\nLarge|1200|310", (2, 1, ROWS)),
        ("Van|Load|<\n^|Empty|Full\nSmall|400|900\nLarge|1200|3100", (2, 1, ROWS)),
        ("Area|Town|Vans\nCoast|Port|4\n^|Bay|2\nHills|Peak|1\n^|Dale|3", (1, 2, ROWS)),
    ],
)
def test_headers_and_orientation(text, expected):
    found = table(text)
    assert (found.header_rows, found.header_columns, found.orientation) == expected


def test_blank_rows_and_columns_are_dropped():
    assert table("a||b\n||\nc||d").rows == (("a", "b"), ("c", "d"))
    assert table("a|\nb|") is None


def test_a_span_that_is_no_rectangle_keeps_its_top():
    assert table("a|<|b\n^|c|d").rows == (("a", None, "b"), ("", "c", "d"))


TEXTS = st.sampled_from(["", "-", "1", "2", "3", "1,5", "2003", "9 kg", "Unit", "名前", "1e99"])
SPANS = st.sampled_from([1, 1, 1, 1, 0, 2, 3])
CELLS = st.tuples(st.sampled_from(["td", "th"]), SPANS, SPANS, TEXTS)


@given(st.lists(st.lists(CELLS, max_size=5), max_size=6))
def test_any_markup_gives_a_rectangle_in_which_each_position_has_one_cell(rows):
    cell = "<{} rowspan={} colspan={}>{}".format
    html = "<table>" + "".join("<tr>" + "".join(cell(*c) for c in row) for row in rows)
    for found in read_tables(LexborHTMLParser(html)):
        assert len(set(map(len, found.rows))) == 1
        covered = [
            (y, x)
            for span in found.spans
            for y in range(span.row, span.row + span.rows)
            for x in range(span.column, span.column + span.columns)
            if (y, x) != (span.row, span.column)
        ]
        nulls = [(y, x) for y, row in enumerate(found.rows) for x, c in enumerate(row) if c is None]
        assert sorted(covered) == nulls
        assert list(describe_tables("https://example.org/", [found]))
