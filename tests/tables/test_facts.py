from decimal import Decimal

import pytest

from ingest.tables.facts import facts_of
from ingest.tables.quantity import Quantity, parse_quantity
from tests.tables.writing import table


def facts(text, caption=None):
    return [(str(f.item), str(f.attribute), f.value) for f in facts_of(table(text, caption))]


def quantities(text):
    return [
        f.quantity and f"{f.quantity.number} {f.quantity.unit}".strip()
        for f in facts_of(table(text))
    ]


@pytest.mark.parametrize(
    ("text", "number", "unit"),
    [
        ("1.5V", "1.5", "V"),
        ("６００ｍＡｈ", "600", "mAh"),
        ("1,200 円", "1200", "円"),
        ("12 345", "12345", ""),
        ("-$4.50", "-4.5", "$"),
        ("EUR 3 million", "3", "EUR million"),
        ("△747", "-747", ""),
        ("−40℃", "-40", "°C"),
        ("12.5 %*", "12.5", "%"),
        ("約30m²", "30", "m2"),
        ("9.8 m/s2", "9.8", "m/s2"),
        (".5", "0.5", ""),
        ("1.2e-3", "0.0012", ""),
    ],
)
def test_a_quantity(text, number, unit):
    assert parse_quantity(text) == Quantity(Decimal(number), unit)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "A4",
        "007",
        "3-5 V",
        "<5",
        "(4.7)",
        "2003-04-01",
        "1.2.3",
        "2nd",
        "10³",
        "1,5",
        "12:30",
        "3万5千円",
    ],
)
def test_no_quantity(text):
    assert parse_quantity(text) is None


def test_both_orientations_state_the_same_facts():
    in_rows = facts("Battery|Voltage|Capacity\nA|1.5V|600mAh\nB|1.2V|800mAh")
    in_columns = facts("Battery|A|B\nVoltage|1.5V|1.2V\nCapacity|600mAh|800mAh")
    assert sorted(in_rows) == sorted(in_columns)
    assert ("A", "Voltage", "1.5V") in in_rows


def test_headers_are_joined_and_a_span_states_a_fact_for_each():
    assert facts("Van|Load|<\n^|Empty|Full\nSmall|400|n/a\nLarge|^|3100") == [
        ("Small", "Load / Empty", "400"),
        ("Large", "Load / Empty", "400"),
        ("Large", "Load / Full", "3100"),
    ]


def test_bands_tell_apart_rows_of_one_name():
    found = facts("Staff|Count\nNorth|\nDay|4\nNight|2\nSouth|\nDay|7\nTotal|13")
    assert [item for item, _, _ in found] == ["North / Day", "Night", "South / Day", "Total"]


def test_a_running_number_is_no_name():
    found = facts("No.|Part|Price\n1|Bolt|$4\n2|Nut|$2\n3|Washer|$1")
    assert ("Nut", "Price", "$2") in found


def test_a_list_of_properties_tells_of_its_caption():
    assert facts("Weight|120 g\nColour|red", "Torch")[0] == ("Torch", "Weight", "120 g")
    assert facts("Lamp|<\nWeight|120 g\nColour|red")[0] == ("Lamp", "Weight", "120 g")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Van|Load (kg)|Seats (a)\nSmall|400|2", ["400 kg", "2"]),
        ("社名|売上（百万円）\n甲|1,200\n乙|80", ["1200 百万円", "80 百万円"]),
        ("Van|Load|Range\n|kg|km\nSmall|400|120", ["400 kg", "120 km"]),
        (
            "Parameter|Min|Max|Unit\nSupply|2.0|3.6|V\nCurrent|30|140|mA",
            ["2.0 V", "3.6 V", "30 mA", "140 mA"],
        ),
        ("Van|Load|Price\nSmall|1.200|9,50\nLarge|2.400|12,00", ["1200", "9.50", "2400", "12.00"]),
        ("Van|Load|Price\nSmall|1,200|9.50", ["1200", "9.50"]),
    ],
)
def test_units_and_decimal_marks_come_from_the_table(text, expected):
    assert quantities(text) == expected
