import pytest
from reportlab.graphics.charts.barcharts import HorizontalBarChart, VerticalBarChart
from reportlab.graphics.charts.linecharts import HorizontalLineChart
from reportlab.graphics.shapes import Drawing
from reportlab.platypus import Paragraph, Table

from ingest.tables.table import Span
from tests.pdf.making import BODY, JAPANESE, PROSE, drawn, prose, read, rows_of, typeset, write

ALL = (0, 0), (-1, -1)
GRID = ("GRID", *ALL, 0.5, "black")
PRICES = [
    ["Item", "Net", "Gross"],
    ["Tea", "2.10", "2.52"],
    ["Rice", "14.00", "16.80"],
    ["Salt", "0.90", "1.08"],
]


def put(canvas, table, x=80, y=500):
    table.wrapOn(canvas, 500, 500)
    table.drawOn(canvas, x, y)


def test_spans_are_null_and_an_empty_cell_is_empty():
    cells = [["地域", "売上", ""], ["", "2003", "2004"], ["東京", "120", "135"], ["大阪", "", "90"]]
    style = [GRID, ("FONT", *ALL, JAPANESE), ("SPAN", (1, 0), (2, 0)), ("SPAN", (0, 0), (0, 1))]
    (table,) = read(typeset([Table(cells, style=style)])).tables
    assert table.rows == (
        ("地域", "売上", None),
        (None, "2003", "2004"),
        ("東京", "120", "135"),
        ("大阪", "", "90"),
    )
    assert table.header_rows == 2
    assert table.spans == (Span(0, 0, 2, 1), Span(0, 1, 1, 2))


def test_rules_may_be_thin_rectangles_in_pieces():
    def page(canvas):
        for y in range(5):
            for x in range(4):
                if x < 3:
                    canvas.rect(80 + 60 * x, 700 - 20 * y, 59.5, 0.8, stroke=0, fill=1)
                if y < 4:
                    canvas.rect(80 + 60 * x, 680 - 20 * y, 0.8, 19.5, stroke=0, fill=1)
                if x < 3 and y < 4:
                    write(canvas, [PRICES[y][x]], x=84 + 60 * x, y=686 - 20 * y)

    assert rows_of(drawn(page)) == [PRICES]


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_table_set_sideways(angle):
    def page(canvas):
        canvas.translate(300, 400)
        canvas.rotate(angle)
        put(canvas, Table(PRICES, style=[GRID]), 0, 0)

    assert rows_of(drawn(page)) == [PRICES]


def test_turned_column_heads():
    def page(canvas):
        put(canvas, Table([["Item", "", ""], *PRICES[1:]], 50, [50, 18, 18, 18], style=[GRID]))
        canvas.rotate(90)
        write(canvas, ["Net", "Gross"], x=560, y=-160, leading=50)

    assert rows_of(drawn(page)) == [PRICES]


def test_a_typed_table_with_dashes_and_leaders():
    lines = [
        "----------------------------------------",
        "                        Visits     Mean ",
        "Clinic                  a year     wait ",
        "----------------------------------------",
        "Harbour..............    1,204     12.5 ",
        "Old town.............      980      7.0 ",
        "University...........   12,870     31.2 ",
        "----------------------------------------",
    ]
    assert rows_of(drawn(lambda canvas: write(canvas, lines, font="Courier"))) == [
        [
            ["Clinic", "Visits a year", "Mean wait"],
            ["Harbour", "1,204", "12.5"],
            ["Old town", "980", "7.0"],
            ["University", "12,870", "31.2"],
        ]
    ]


def test_a_currency_sign_that_stands_apart_belongs_to_its_number():
    cells = [
        ["Item", "", "Cost"],
        ["Tea", "$", "2.10"],
        ["Rice", "", "14.00"],
        ["Salt", "", "0.90"],
        ["All", "$", "17.00"],
    ]
    (rows,) = rows_of(
        typeset([Table(cells, [80, 20, 50], style=[("ALIGN", (2, 0), (2, -1), "RIGHT")])])
    )
    assert rows == [
        ["Item", "Cost"],
        ["Tea", "$ 2.10"],
        ["Rice", "14.00"],
        ["Salt", "0.90"],
        ["All", "$ 17.00"],
    ]


def test_rules_that_overshoot_the_frame():
    cells = [["Part", "To know"], ["Disks", "How many"], ["", "Their order"], ["Cards", "Model"]]

    def page(canvas):
        put(canvas, Table(cells, 90, style=[GRID, ("SPAN", (0, 1), (0, 2))]))
        canvas.line(72, 500, 268, 500)

    assert rows_of(drawn(page)) == [[cells[0], cells[1], [None, "Their order"], cells[3]]]


def test_names_and_head_outside_the_rules():
    table = Table(PRICES, style=[("GRID", (1, 1), (-1, -1), 0.5, "black")])
    assert rows_of(typeset([prose(), table])) == [PRICES]


@pytest.mark.parametrize("style", [[GRID], [("LINEBELOW", *ALL, 0.5, "black")]])
def test_two_tables_side_by_side(style):
    other = [["Day", "Open"], ["Monday", "9"], ["Friday", "11"], ["Sunday", "0"]]

    def page(canvas):
        put(canvas, Table(PRICES, style=style), 60)
        put(canvas, Table(other, style=style), 320)

    assert rows_of(drawn(page)) == [PRICES, other]


def test_captions_above_and_below_and_pages():
    def page(caption, y):
        def draw(canvas):
            write(canvas, [caption], x=80, y=y)
            put(canvas, Table(PRICES, style=[GRID]))

        return draw

    pages = page("Table 1. Prices", 580), page("Table 2: More", 485), page("Table 1 shows it.", 580)
    tables = read(drawn(*pages)).tables
    assert [(t.page, t.caption) for t in tables] == [
        (1, "Table 1. Prices"),
        (2, "Table 2: More"),
        (3, None),
    ]


def test_a_caption_and_a_note_within_the_frame_are_no_rows():
    cells = [["Table 4. Prices", "", ""], *PRICES, ["Source: our till", "", ""]]
    style = [GRID, ("SPAN", (0, 0), (-1, 0)), ("SPAN", (0, -1), (-1, -1))]
    (table,) = read(typeset([Table(cells, style=style)])).tables
    assert ([list(row) for row in table.rows], table.caption) == (PRICES, "Table 4. Prices")


@pytest.mark.parametrize("repeated", [0, 1])
def test_a_table_over_two_pages(repeated):
    cells = [["Town", "Mayor"], *([f"Town {chr(65 + n % 26)}", "Ann Lee"] for n in range(50))]
    first, second = read(typeset([Table(cells, style=[GRID], repeatRows=repeated)])).tables
    assert (first.header_rows, first.continues) == (1, False)
    assert (second.header_rows, second.continues) == (repeated, not repeated)


@pytest.mark.parametrize("kind", [VerticalBarChart, HorizontalBarChart, HorizontalLineChart])
@pytest.mark.parametrize("gridded", [False, True])
def test_a_chart_is_no_table(kind, gridded):
    chart = kind()
    chart.x, chart.y, chart.width, chart.height = 50, 30, 300, 140
    chart.data = [(13, 5, 20, 22, 37, 45), (14, 9, 21, 28, 31, 41)]
    chart.categoryAxis.categoryNames = ["North", "South", "East", "West", "Hills", "Coast"]
    chart.valueAxis.visibleGrid = chart.categoryAxis.visibleGrid = gridded
    setattr(chart, "lineLabelFormat" if kind is HorizontalLineChart else "barLabelFormat", "%d")
    assert rows_of(typeset([prose(), Drawing(400, 200, chart), prose()])) == []


def beside(left, right, *, x=120, font="Times-Roman"):
    def page(canvas):
        write(canvas, left)
        write(canvas, right, x=x, font=font)

    return drawn(page)


TOPICS = [
    "Getting started",
    "Sorting the post",
    "Vans and routes",
    "Complaints",
    "The yearly count",
]


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(typeset([prose(25)], columns=2), id="two columns"),
        pytest.param(typeset([prose(25)], columns=3), id="three columns"),
        pytest.param(typeset([Table([[Paragraph(PROSE, BODY)]], style=[GRID])]), id="framed prose"),
        pytest.param(
            beside(
                ["a = b + c", "b = 2 d", "c = d + e", "e = 4"], ["(1)", "(2)", "(4)", "(7)"], x=400
            ),
            id="equations",
        ),
        pytest.param(beside(["1.", "2.", "3.", "4.", "5."], TOPICS), id="a list"),
        pytest.param(beside(TOPICS, ["1", "4", "9", "15", "22"], x=400), id="contents"),
        pytest.param(
            beside([f"{t} {'. ' * 20}" for t in TOPICS], ["31", "4", "9, 12", "2", "8"], x=300),
            id="an index",
        ),
        pytest.param(
            beside(
                ["11", "12", "13", "14"], ["a = 1    # one", "b = 2    # two"] * 2, font="Courier"
            ),
            id="code",
        ),
    ],
)
def test_what_only_has_columns_is_no_table(data):
    assert rows_of(data) == []
