import docx
import pytest

from tests.structure.documents import all_text, document, front, readings
from tests.support import office

TEXT = "The tide turns twice a day, and the ferry has to wait for it whenever the wind is west."


def test_words_page_headers_stand_once_and_are_no_title():
    file = docx.Document()
    file.add_heading("Winter service", 0)
    file.add_paragraph(TEXT)
    section = file.sections[0]
    section.header.paragraphs[0].text = "Harbour office, form 12"
    section.first_page_header.paragraphs[0].text = "Harbour office, form 12"
    section.footer.paragraphs[0].text = "Page 1 of 3"
    found = document(office.saved(file), "a.docx")
    assert found.title.value == "Winter service"
    assert found.text.endswith(f"{TEXT}\n\nHarbour office, form 12")


def test_opendocuments_styles_notes_and_tracked_changes():
    styles = """<style:style style:name="Title"/>
        <style:style style:name="P1" style:parent-style-name="Title"/>
        <office:master-styles><style:master-page>
        <style:header><text:p>Harbour office</text:p></style:header>
        </style:master-page></office:master-styles>"""
    body = f"""<text:tracked-changes><text:p>Withdrawn</text:p></text:tracked-changes>
        <text:p text:style-name="P1">Winter<text:s/>service</text:p>
        <text:h text:outline-level="1">Tides</text:h>
        <text:p>{TEXT}<text:note><text:note-citation>1</text:note-citation>
        <text:note-body><text:p>Or south.</text:p></text:note-body></text:note></text:p>
        <text:h text:outline-level="2">Springs</text:h><text:p>{TEXT}</text:p>"""
    meta = "<meta:keyword>ferries</meta:keyword><meta:keyword>tides</meta:keyword>"
    found = document(office.opendocument("text", body, styles, meta), "a.odt")
    (tides,) = found.divisions
    assert (found.title.value, tides.divisions[0].title) == ("Winter service", "Springs")
    assert tides.text == f"{TEXT}¹\n\n¹ Or south."
    assert ("Harbour office" in found.text, "Withdrawn" in all_text(found)) == (True, False)
    assert [each.value for each in found.keywords] == ["ferries", "tides"]


def test_an_old_word_files_properties_are_in_its_code_page():
    found = document(office.doc([TEXT], office.summary("渡船の時刻表", "綿貫 千尋")), "a.doc")
    assert (found.title.value, found.creators[0].value) == ("渡船の時刻表", "綿貫 千尋")


def test_rich_text_has_looks_tables_notes_and_code_pages():
    data = rb"""{\rtf1\ansi\ansicpg932{\fonttbl{\f0\fcharset128 Mincho;}}
        {\info{\author Ann Lee}{\creatim\yr2019\mo5\dy6}}{\header Harbour office\par}
        \pard\qc{\b\fs40\f0 \'93\'6e\'91\'44\'82\'cc\'95\'5c}\par
        \pard %s{\v unseen}{\footnote Or south.} \u-10179?\u-8704?\par
        \trowd\intbl Route\cell Fare\cell\row \intbl North|east\cell 300\cell\row\pard}"""
    (reading,) = readings(data.replace(b"        ", b"") % TEXT.encode(), "a.rtf")
    found = reading.document
    assert (found.title.value, found.creators[0].value) == ("渡船の表", "Ann Lee")
    assert (found.date, found.file_date, reading.warnings) == (None, "2019-05-06", ())
    assert f"{TEXT} 😀\n\nOr south." in found.text
    assert found.text.endswith("Harbour office")
    assert reading.tables[0].rows == (("Route", "Fare"), ("North|east", "300"))


@pytest.mark.parametrize("format", ["doc", "odt", "rtf"])
def test_a_letter_is_read_as_in_word(format):
    letter = ["12 March 2021", "Dear Ann,", TEXT, "Yours sincerely,", "Ben Okri"]
    found = document(getattr(office, format)(letter), f"a.{format}")
    assert front(found) == (None, ["Ben Okri"], "2021-03-12", ["Ann"])
