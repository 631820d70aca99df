import io
import zipfile

import docx
import pytest
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt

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


def repacked(word, change, more=()):
    """With `change(name, xml)` made to each part."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved(word))) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name).decode("latin-1")).encode("latin-1"))
        for name, xml in more:
            new.writestr(name, xml)
    return out.getvalue()


def guide(*body):
    word = docx.Document()
    word.add_heading("Ferry Guide", 0)
    word.add_paragraph(TEXT)
    for xml in body:
        word.element.body.sectPr.addprevious(parse_xml(xml.replace(">", f" {W}>", 1)))
    return word


def related(kind, target):
    base = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    new = f'<Relationship Id="r99" Type="{base}/{kind}" Target="{target}"/></Relationships>'
    return lambda name, xml: xml.replace("</Relationships>", new) if "word/" in name else xml


def as_strict(_, xml):
    for part in ("wordprocessingml/2006/main", "officeDocument/2006/relationships"):
        strict = f"http://purl.oclc.org/ooxml/{part.replace('/2006', '')}"
        xml = xml.replace(f"http://schemas.openxmlformats.org/{part}", strict)
    return xml


@pytest.mark.parametrize(
    "change", [as_strict, related("image", "../NULL"), related("footnotes", "NULL")]
)
def test_strict_files_and_relationships_to_nothing(change):
    found = document(repacked(guide(), change), "a.docx")
    assert (found.title.value, TEXT in found.text) == ("Ferry Guide", True)


def numbered(text, mark=""):
    run = f"<w:r><w:t>{text}</w:t></w:r>"
    return (
        '<w:p><w:pPr><w:pStyle w:val="Heading1"/><w:numPr><w:numId w:val="70"/></w:numPr>'
        + (
            f"<w:rPr><w:{mark}/></w:rPr></w:pPr><w:{mark}>{run}</w:{mark}>"
            if mark
            else f"</w:pPr>{run}"
        )
        + "</w:p>"
    )


@pytest.mark.parametrize("mark", ["del", "moveFrom"])
def test_numbers_come_through_a_list_style_and_skip_what_is_deleted(mark):
    word = guide(numbered("Sea"), numbered("Air", mark), numbered("Land"))
    rule = '<w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>'
    for xml in (
        f'<w:abstractNum {W} w:abstractNumId="71"><w:styleLink w:val="L"/>{rule}</w:abstractNum>',
        f'<w:abstractNum {W} w:abstractNumId="72"><w:numStyleLink w:val="L"/></w:abstractNum>',
        f'<w:num {W} w:numId="70"><w:abstractNumId w:val="72"/></w:num>',
    ):
        word.part.numbering_part.element.append(parse_xml(xml))
    assert outline(document(saved(word), "a.docx")) == ["1. Sea", "2. Land"]


@pytest.mark.parametrize(
    ("prompt", "flag"), [("[Document title]", ""), ("[Titel des Dokuments]", "<w:showingPlcHdr/>")]
)
def test_a_prompt_is_no_title(prompt, flag):
    word = docx.Document()
    title = f'<w:p><w:pPr><w:pStyle w:val="Title"/></w:pPr><w:r><w:t>{prompt}</w:t></w:r></w:p>'
    control = f"<w:sdt {W}><w:sdtPr>{flag}</w:sdtPr><w:sdtContent>{title}</w:sdtContent></w:sdt>"
    word.add_paragraph(TEXT)._p.addprevious(parse_xml(control))
    found = document(saved(word), "a.docx")
    assert (found.title, found.text) == (None, TEXT)


def test_a_table_in_a_text_box_is_stored_once():
    rows = (("Boat", "Price"), ("Yawl", "412"))
    cell = "<w:tc><w:p><w:r><w:t>{}</w:t></w:r></w:p></w:tc>"
    table = "".join(f"<w:tr>{''.join(map(cell.format, row))}</w:tr>" for row in rows)
    box = f"<w:txbxContent><w:tbl>{table}</w:tbl></w:txbxContent>"
    mc = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    both = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    word = guide(f"<w:p><w:r><mc:AlternateContent {mc}>{both}</mc:AlternateContent></w:r></w:p>")
    (reading,) = readings(saved(word), "a.docx")
    assert [table.rows for table in reading.tables] == [rows]
    assert all_text(reading.document).count("Yawl") == 1


def test_a_footnote_follows_its_paragraph_and_gives_no_date():
    word = guide('<w:p><w:r><w:t>Dunlin fell.</w:t><w:footnoteReference w:id="7"/></w:r></w:p>')
    note = '<w:footnote w:id="7"><w:p><w:r><w:t>3 May 2019</w:t></w:r></w:p></w:footnote>'
    notes = [("word/footnotes.xml", f"<w:footnotes {W}>{note}</w:footnotes>")]
    found = document(repacked(word, related("footnotes", "footnotes.xml"), notes), "a.docx")
    assert found.text.endswith("Dunlin fell.¹\n\n¹ 3 May 2019")
    assert found.date is None
