import subprocess
import sys

import pytest
from PIL import Image, ImageOps

from ingest.content import Content
from ingest.errors import Unreadable
from ingest.readers.formats import read
from ingest.readers.ocr.engine import transcribe
from ingest.readers.ocr.scan import transcribed_by
from ingest.readers.ocr.transcript import TextLine, Transcript
from tests.ocr.making import BODY, kanji, page, photograph, saved, scanned
from tests.pdf.making import drawn, write
from tests.support.hubs import ROOT, environment


def documents(data):
    return [reading.document for reading in read(Content("https://example.org/a", data))]


def texts(image):
    return [line.text for line in sorted(transcribe(image).lines, key=lambda line: line.y)]


def on_glass(image):
    clear = Image.new("RGBA", image.size)
    clear.putalpha(ImageOps.invert(image))
    return clear


@pytest.mark.parametrize(
    "data",
    [
        saved(page(), "JPEG"),
        saved(on_glass(page())),
        saved(page().convert("I").point(lambda shade: 200 * shade + 9000).convert("I;16")),
        saved(page().resize((690, 255)), "TIFF", dpi=(204, 98)),
        drawn(scanned(page())),
    ],
    ids=["jpeg", "transparent", "16 bits", "fax", "pdf"],
)
def test_a_scan_gives_its_title_and_text(data):
    (document,) = documents(data)
    assert document.title.value == "Harbour Survey"
    assert " ".join(BODY) in " ".join(document.text.split())
    assert document.scanned.pages == (1,)


@pytest.mark.parametrize("degrees", [4, 90, 180, 270])
def test_a_page_is_read_whichever_way_it_lay(degrees):
    turned = page().rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    assert texts(turned) == ["Harbour Survey", *BODY]


@pytest.mark.parametrize("vertical", [False, True])
def test_japanese_is_read_in_rows_and_in_columns(vertical):
    lines = ["日本中山本日", "山中日本中山"]
    assert texts(kanji(lines, vertical)) == lines


def test_each_page_of_a_tiff_is_read():
    second = page("", ["Seals rest on the sand."])
    (document,) = documents(saved(page(), "TIFF", save_all=True, append_images=[second]))
    assert "Seals rest" in document.text
    assert document.scanned.pages == (1, 2)


def test_only_the_scanned_page_of_a_pdf_is_transcribed_though_it_is_stamped():
    def stamped(canvas):
        canvas.drawInlineImage(Image.new("L", (8, 8)), 0, 0, 595, 842)
        canvas.drawString(400, 15, "Scanned at the front desk")

    with transcribed_by(
        lambda *_: Transcript(595, 842, (TextLine("Seals rest.", 50, 110, 90, 10),))
    ):
        (document,) = documents(drawn(lambda canvas: write(canvas, BODY), stamped))
    assert "tide gauge" in document.text and "Seals rest." in document.text
    assert document.scanned.pages == (2,)


def test_columns_with_uneven_edges_are_read_in_turn():
    lines = tuple(
        TextLine(f"the {side} column goes on and on", x + row % 3 * 2, x + 220, 99 + 13 * row, 10)
        for side, x in (("left", 50), ("right", 300))
        for row in range(6)
    )
    with transcribed_by(lambda *_: Transcript(595, 842, lines)):
        (document,) = documents(saved(page()))
    assert document.text.rindex("left") < document.text.index("right")


@pytest.mark.parametrize(
    "image", [photograph(), page().resize((128, 128)), Image.new("L", (900, 900))]
)
def test_a_photograph_or_an_icon_never_reaches_the_engine(image):
    with transcribed_by(lambda *_: pytest.fail("it was transcribed")):
        assert documents(saved(image, "JPEG")) == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (saved(page())[:900], "damaged or cut short"),
        (saved(page(), "TIFF", compression="tiff_lzw")[:900], "damaged or cut short"),
        (saved(Image.new("1", (9000, 9000))), "over the limit of 80 million pixels"),
    ],
    ids=["png", "tiff", "huge"],
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_one_line_names_the_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        documents(data)


def test_the_runtime_keeps_no_telemetry(tmp_path):
    """With telemetry, it would keep an identifier and its events under the home folder."""
    code = (
        "import os, PIL.Image; from ingest.readers.ocr.engine import transcribe;"
        "transcribe(PIL.Image.new('L', (64, 64))); print(os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    variables = environment(HOME=str(tmp_path), XDG_CACHE_HOME=str(tmp_path))
    said = subprocess.check_output([sys.executable, "-c", code], env=variables, cwd=ROOT)
    assert (said, list(tmp_path.iterdir())) == (b"1\n", [])
