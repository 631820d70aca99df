import pytest
from reportlab.platypus import Table

from tests.pdf.making import typeset
from tests.support.hubs import BASE, ROOT

SALES = """<table><tr><th rowspan=2>地域<th colspan=2>売上（千円）<tr><th>2003<th>2004
<tr><th>東京<td>120<td>135<tr><th>大阪<td><td>90</table>"""
TIMES = "| Task | Time |\n|--|--|\n| Boil | 3 min |\n| Click | 200 ms |\n| Ring | 2 s |\n"


@pytest.fixture(scope="module")
def shop(new_hub):
    hub = new_hub()
    long = [["Part", "Length (mm)"], *([f"Rod {n}", str(10 * n)] for n in range(1, 60))]
    hub.ingest(
        {
            "batteries.pdf": (ROOT / "examples/catalogue/batteries.pdf").read_bytes(),
            "rods.pdf": typeset([Table(long, style=[("GRID", (0, 0), (-1, -1), 0.5, "black")])]),
            "sales.html": SALES,
            "times.md": TIMES,
        }
    )
    return hub


def pick(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def test_the_voltage_of_battery_a(shop):
    rows = shop.saved("table-value", item="battery A", attribute="voltage")
    assert pick(rows, "value", "number", "unit", "doc", "caption", "page") == [
        ("1.5V", "1.5", "V", f"{BASE}batteries.pdf", "Table 1. Batteries", "1")
    ]


@pytest.mark.parametrize(
    ("item", "attribute", "values"),
    [
        ("ＢＡＴＴＥＲＹ　ｂ", "weight", ["13"]),
        ("charger desk", "Current (mA)", ["500"]),
        ("Desk", "", ["4", "500", "$18.00"]),
        ("東京", "2004", ["135"]),
        ("2004", "東京", ["135"]),
        ("東京", "売上", ["120", "135"]),
        ("Rod 59", "length", ["590"]),
    ],
)
def test_headers_match_as_people_type_them(shop, item, attribute, values):
    assert [
        row["value"] for row in shop.saved("table-value", item=item, attribute=attribute)
    ] == values


def test_items_whose_capacity_is_over_700_mah(shop):
    rows = shop.saved("table-items", attribute="capacity", over=700, unit="mAh")
    assert pick(rows, "item", "value", "number") == [
        ("Battery C", "2.6Ah", "2600"),
        ("Battery B", "800mAh", "800"),
    ]


def test_other_units_are_not_compared(shop):
    rows = shop.saved("table-items", attribute="time", under=10, unit="s")
    assert pick(rows, "item", "number") == [("Ring", "2"), ("Click", "0.2")]
    assert pick(shop.saved("table-items", attribute="price", over=10), "item") == [
        ("Workshop",),
        ("Desk",),
    ]


def test_a_table_as_a_grid(shop):
    rows = shop.saved("table-grid", doc=f"{BASE}batteries.pdf", table=2)
    assert pick(rows, "c1", "c2", "c4", "c5", "more")[:2] == [
        ("Charger", "Slots", "Price", "", "0"),
        ("Pocket", "2", "$9.00", "", "0"),
    ]
    assert shop.saved("table-grid", doc=f"{BASE}batteries.pdf", first=3)[0]["c1"] == "Battery B"


def test_cells_with_spans_and_headers(shop):
    rows = shop.saved("table-cells", doc=f"{BASE}sales.html")
    cells = pick(rows, "row", "column", "text", "rowSpan", "columnSpan", "header")
    assert cells[:2] == [
        ("1", "1", "地域", "2", "1", "true"),
        ("1", "2", "売上（千円）", "1", "2", "true"),
    ]
    assert cells[-2:] == [("4", "1", "大阪", "1", "1", "true"), ("4", "3", "90", "1", "1", "false")]
