from datetime import datetime
from email.message import EmailMessage

import pytest

from tests.structure.documents import all_text, document, readings
from tests.support import office

SLIDES = [
    ("Winter ferry service", "Ann Lee\n12 March 2021"),
    ("Tides", "The tide turns twice a day."),
    ("Fares", "Children travel free."),
]
FARES = [["Route", "Fare"], ["North pier", "300"], ["South pier", "450"]]
MAKERS = {"pptx": office.presentation, "odp": office.odp, "ppt": office.ppt}


@pytest.mark.parametrize("format", MAKERS)
def test_the_first_slide_tells_the_work_and_each_is_a_division(format):
    found = document(MAKERS[format](SLIDES), f"a.{format}")
    assert (found.title.value, found.date.value) == ("Winter ferry service", "2021-03-12")
    assert [each.value for each in found.creators] == ["Ann Lee"]
    assert [(d.title, d.page) for d in found.divisions] == [
        (title, page) for page, (title, _) in enumerate(SLIDES, 1)
    ]


@pytest.mark.parametrize("format", ["pptx", "odp"])
def test_notes_and_tables_belong_to_their_slide(format):
    (reading,) = readings(MAKERS[format](SLIDES, "Mention the dogs.", FARES), f"a.{format}")
    assert "Mention the dogs." in all_text(reading.document.divisions[2])
    (table,) = reading.tables
    assert (list(map(list, table.rows)), table.header_rows, table.page) == (FARES, 1, 3)


def test_properties_are_hints_and_their_timestamp_is_no_date():
    said = {"author": "Ben Okri", "keywords": "ferries; tides", "created": datetime(2019, 5, 6)}
    found = document(office.presentation(SLIDES[1:], **said), "a.pptx")
    assert [each.value for each in found.creators] == ["Ben Okri"]
    assert (found.date, found.file_date) == (None, "2019-05-06")
    assert [each.value for each in found.keywords] == ["ferries", "tides"]


def test_attached_slides_and_sheets_become_records_of_their_type(hub):
    mail = EmailMessage()
    mail["Subject"], mail["From"] = "Plans", "ann@example.org"
    mail.set_content("Here they are.")
    files = {"a.pptx": office.presentation(SLIDES), "b.xlsx": office.xlsx({"Fares": FARES})}
    for name, data in files.items():
        mail.add_attachment(data, "application", "octet-stream", filename=name)
    hub.ingest({"a.eml": mail.as_bytes()})
    types = hub.column("SELECT ?type { ?doc a mh:Document ; mh:type ?type }")
    assert types == ["message", "sheet", "slides"]
    (fact,) = hub.saved("table-value", item="south pier", attribute="fare")
    assert fact["value"] == "450"
