import contextlib
import random
import signal

import pytest
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader
from reportlab.platypus import PageBreak, Table

from ingest.content import Content
from ingest.errors import Unreadable
from ingest.readers.formats import recognise
from ingest.readers.pdf import pages
from ingest.readers.pdf.format import PDF
from tests.pdf.making import drawn, prose, read, typeset, write


def text_page(canvas):
    write(canvas, ["Nothing in the results suggests that this changed the picture."])


def scanned_page(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (8, 8), 200)), 0, 0, 595, 842)


def two_tables(**options):
    cells = [["Item", "Net"], ["Tea", "2.10"], ["Rice", "14.00"]]
    table = Table(cells, style=[("GRID", (0, 0), (-1, -1), 0.5, "black")])
    return typeset([prose(), table, PageBreak(), prose(), table], **options)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (drawn(text_page, encrypt="secret"), "is encrypted"),
        (drawn(text_page)[:400], "is damaged: its end is missing"),
        (b"%PDF-1.4\nnothing\n%%EOF", "is damaged$"),
        (drawn(scanned_page, scanned_page), "only pictures, in which no text"),
        (drawn(lambda canvas: None), "holds no text"),
        (drawn(lambda canvas: write(canvas, ["❉✐❡❡✐❉" * 9], font="ZapfDingbats")), "which letters"),
        (b"<html>Not found</html>", "is not one"),
        (b"", "is empty"),
    ],
    ids=["encrypted", "cut short", "damaged", "scanned", "blank", "garbled", "a web page", "empty"],
)
def test_one_line_names_the_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data)


def test_a_pdf_that_opens_without_a_password_is_read():
    data = drawn(text_page, encrypt=StandardEncryption("", "owner", canModify=0))
    assert "changed the picture" in read(data).document.text


def test_pages_past_the_limit_of_ocr_are_named(monkeypatch):
    monkeypatch.setattr("ingest.readers.ocr.scan.MOST_PAGES", 1)
    reading = read(drawn(text_page, *[scanned_page] * 7))
    assert reading.warnings == (
        "pages 2, 3, 4, 5, 6 and 2 more: left out, as OCR reads only the first 1 pages",
    )


def fail():
    raise IndexError("no such row")


def spin():
    while True:
        pass


@pytest.mark.parametrize(("fault", "cause"), [(fail, "no such row"), (spin, "too long")])
def test_a_fault_costs_only_the_tables_of_its_page(monkeypatch, fault, cause):
    read(two_tables())  # so that camelot's import is not timed
    real = pages.find_tables
    monkeypatch.setattr(
        pages, "find_tables", lambda s, page: fault() if page == 1 else real(s, page)
    )
    reading = read(two_tables(), page_seconds=0.3)
    assert [table.page for table in reading.tables] == [2]
    (warning,) = reading.warnings
    assert warning.startswith("page 1: tables left out") and cause in warning
    assert reading.document.text.count("14.00") == 2
    assert signal.getitimer(signal.ITIMER_VIRTUAL) == (0, 0)


def test_spoilt_bytes_give_a_reading_or_a_clear_error():
    whole, chance = two_tables(pageCompression=0), random.Random(6)
    readings = []
    for _ in range(150):
        data = bytearray(whole)
        for _ in range(chance.randint(1, 30)):
            data[chance.randrange(len(data))] = chance.choice(b"0123456789 -.()/e\xff")
        with contextlib.suppress(Unreadable):
            readings.append(read(bytes(data)))
    assert len(readings) > 50
    assert not [
        warning for reading in readings for warning in reading.warnings if "failed" in warning
    ]


@pytest.mark.parametrize("name", ["a.pdf", "A.PDF", "download", "a.txt"])
def test_a_pdf_is_known_by_its_bytes(name):
    assert recognise(Content(f"https://example.org/{name}", drawn(text_page))) is PDF


def test_a_page_served_under_a_pdf_name_is_a_page():
    assert recognise(Content("https://example.org/a.pdf", b"<p>Buy", "text/html")).name == "html"
