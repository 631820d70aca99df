import io
import zipfile

import docx
import pytest
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt

from ingest.errors import Unreadable
from tests.structure.documents import all_text, document, front, outline, readings

TEXT = "The tide turns twice a day, and the ferry has to wait for it whenever the wind is west."
W = nsdecls("w")


def saved(word):
    word.save(file := io.BytesIO())
    return file.getvalue()


def add(word, text, size=None, bold=None, align=None):
    paragraph = word.add_paragraph()
    paragraph.alignment = align
    run = paragraph.add_run(text)
    run.bold, run.font.size = bold, size and Pt(size)


def test_styled_headings_lists_and_properties():
    word = docx.Document()
    word.core_properties.author = "Ingrid Holm"
    word.add_heading("Ferry Guide", 0)
    word.add_paragraph("1 April 2003")
    for level, title in ((1, "Sea"), (2, "Tides"), (1, "Land")):
        word.add_heading(title, level)
        word.add_paragraph(TEXT)
    for step in ("Pay", "Wait"):
        word.add_paragraph(step, "List Number")
    found = document(saved(word), "a.docx")
    assert front(found) == ("Ferry Guide", ["Ingrid Holm"], "2003-04-01", [])
    assert outline(found) == ["Sea", "  Tides", "Land", "  [1. Pay]", "  [2. Wait]"]


def test_a_letter_formatted_by_hand():
    word = docx.Document()
    add(word, "令和3年4月1日", align=WD_ALIGN_PARAGRAPH.RIGHT)
    add(word, "保護者各位")
    add(word, "青凪小学校長　綿貫　千尋", align=WD_ALIGN_PARAGRAPH.RIGHT)
    add(word, "遠足のお知らせ", 16, align=WD_ALIGN_PARAGRAPH.CENTER)
    for title, size in (("行き先", 14), ("雨の場合", None), ("持ち物", 14)):
        add(word, title, size, bold=True)
        add(word, "渡船に乗って島へ行きます。朝八時に港へ集まってください。")
    found = document(saved(word), "a.DOCX")
    assert front(found) == ("遠足のお知らせ", ["綿貫 千尋"], "2021-04-01", ["保護者各位"])
    assert outline(found) == ["行き先", "  雨の場合", "持ち物"]


def test_the_properties_of_a_template_are_not_believed():
    word = docx.Document()
    word.add_paragraph(TEXT)
    assert front(document(saved(word), "a.docx")) == (None, [], None, [])


def test_headings_get_the_numbers_that_word_shows():
    word = docx.Document()
    numbering = word.part.numbering_part.element
    levels = (("japaneseCounting", "第%1章"), ("decimalEnclosedCircle", "%2"))
    rules = "".join(
        f'<w:lvl w:ilvl="{n}"><w:numFmt w:val="{series}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for n, (series, text) in enumerate(levels)
    )
    numbering.insert(
        0, parse_xml(f'<w:abstractNum {W} w:abstractNumId="90">{rules}</w:abstractNum>')
    )
    list_id = numbering.add_num(90).numId
    for level, title in ((1, "海"), (2, "潮"), (2, "風"), (1, "陸"), (2, "港")):
        numbered = word.add_heading(title, level)._p.pPr.get_or_add_numPr()
        numbered.get_or_add_numId().val, numbered.get_or_add_ilvl().val = list_id, level - 1
    expected = ["第一章 海", "  ① 潮", "  ② 風", "第二章 陸", "  ① 港"]
    assert outline(document(saved(word), "a.docx")) == expected


def test_tracked_changes_are_read_as_accepted():
    word = docx.Document()
    paragraph = word.add_paragraph("It sails at ")._p
    paragraph.append(parse_xml(f"<w:del {W}><w:r><w:delText>nine</w:delText></w:r></w:del>"))
    paragraph.append(parse_xml(f"<w:ins {W}><w:r><w:t>ten.</w:t></w:r></w:ins>"))
    assert document(saved(word), "a.docx").text == "It sails at ten."


def test_tables_keep_their_merged_cells_and_give_no_headings():
    word = docx.Document()
    table = word.add_table(3, 3)
    table.cell(0, 0).merge(table.cell(1, 0))
    table.cell(0, 1).merge(table.cell(0, 2))
    cells = {(0, 0): "Port", (0, 1): "Fare", (1, 1): "Adult", (1, 2): "Child"}
    for place, text in (cells | {(2, 0): "North", (2, 1): "8", (2, 2): "4"}).items():
        table.cell(*place).paragraphs[0].add_run(text).bold = place in cells
    word.add_paragraph(TEXT)
    (reading,) = readings(saved(word), "a.docx")
    assert reading.tables[0].rows == (
        ("Port", "Fare", None),
        (None, "Adult", "Child"),
        ("North", "8", "4"),
    )
    assert outline(reading.document) == []
    assert "North" in all_text(reading.document)


def zipped(name, data):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(name, data)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "it is empty"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "password"),
        (b"plain words", "damaged"),
        (zipped("other.txt", "x"), "damaged"),
        (saved(docx.Document())[:5000], "damaged"),
    ],
    ids=["empty", "encrypted", "text", "another zip", "cut off"],
)
def test_a_bad_file_gets_a_clear_line(data, message):
    with pytest.raises(Unreadable, match=message):
        readings(data, "a.docx")
