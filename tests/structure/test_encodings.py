import io

import httpx
import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from ingest.content import HEAD_SIZE, Content
from ingest.decoding import decode
from ingest.harvest.response import Response
from ingest.readers.rdf.streams import open_text
from tests.structure.documents import all_text, document, readings

URL = "https://example.org/a"
ENGLISH = "The ferry timetable was changed twice last winter, and passengers complain.\n" * 9
JAPANESE = "青凪汽船の時刻表を四月一日から変更します。平日の便は三十分早く出ます。\n"
DECLARED = [("euc-jp", "山田"), ("euc-jp", "辰"), ("iso-8859-2", "Łukasz"), ("iso-8859-15", "€5")]
FORMS = {
    "b.html": '<meta charset="utf-8"><p>{}',
    "a.eml": "From: a@example.org\nContent-Type: text/plain; charset=utf-8\n\n{}",
}


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize("fault", ["語".encode()[:2], b"\xe9"], ids=["cut", "stray"])
@pytest.mark.parametrize("words", [JAPANESE.strip(), "José"])
def test_a_fault_in_declared_utf8_costs_one_character(name, fault, words):
    data = FORMS[name].format(f"{ENGLISH}\n{words} ~ end.").encode().replace(b"~", fault)
    assert f"{words} \ufffd end." in all_text(document(data, name))


def test_a_fault_in_a_feed_costs_one_character():
    feed = '<rss version="2.0"><channel><item><title>時刻~変更</title></item></channel></rss>'
    feed = f'<?xml version="1.0" encoding="utf-8"?>{feed}'
    (reading,) = readings(feed.encode().replace(b"~", b"\xe8\xa1"), "a.xml")
    assert "時刻\ufffd変更" in {quad.object.value for quad in reading.declarations[0].statements}


def test_a_head_that_cuts_a_character():
    text = "a" * (HEAD_SIZE - 4) + "時刻"
    content = Content(URL, text.encode())
    assert (content.head_text[-2:], content.text) == ("時\ufffd", text)


@pytest.mark.parametrize(("charset", "word"), DECLARED)
def test_a_declaration_is_believed(charset, word):
    text = ENGLISH + word
    data, type = text.encode(charset), f"text/plain; charset={charset}"
    assert Response(URL, 200, httpx.Headers({"content-type": type}), data).content.text == text
    for opening in (f'<meta charset="{charset}">', f'<?xml version="1.0" encoding="{charset}"?>'):
        assert decode(opening.encode() + data) == opening + text

    headers = f"From: a@example.org\nContent-Type: {type}\n"
    assert word in document(f"{headers}\n".encode() + data, "a.eml").text
    attached = f"{headers}Content-Disposition: attachment; filename=a.txt\n\n".encode() + data
    assert word in all_text(readings(attached, "a.eml")[1].document)

    writer = WARCWriter(archive := io.BytesIO())
    http = StatusAndHeaders("200 OK", [("Content-Type", type)], "HTTP/1.1")
    writer.write_record(
        writer.create_warc_record(
            f"{URL}.txt", "response", io.BytesIO(data), len(data), http_headers=http
        )
    )
    assert word in all_text(document(archive.getvalue(), "a.warc.gz"))


def test_a_byte_order_mark_outranks_a_declaration():
    assert decode("José".encode("utf-8-sig"), "shift_jis") == "José"


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp", "iso2022_jp", "utf-16", "utf-16-be"])
def test_undeclared(encoding):
    assert decode((ENGLISH + JAPANESE).encode(encoding)) == ENGLISH + JAPANESE


def in_a_mail(data, charset):
    headers = f"From: a@example.org\nContent-Type: text/plain; charset={charset}\n\n"
    return document(headers.encode() + data, "a.eml").text


def test_half_width_kana_and_windows_characters_in_iso_2022_jp():
    assert in_a_mail(b"\x1b$B-!2q5D\x1b(B\x1b(I6@6E\x1b(B ok", "iso-2022-jp") == "①会議ｶﾀｶﾅ ok"


@pytest.mark.parametrize("encoding", ["cp932", "utf-8"])
def test_a_large_file_that_is_ascii_until_its_end(encoding):
    with open_text(Content(URL, (ENGLISH * 7000 + JAPANESE).encode(encoding))) as stream:
        assert stream.read().endswith(JAPANESE)


@pytest.mark.parametrize(
    ("charset", "text"),
    [("utf-7", "José"), ("cp850", "José"), ("iso-2022-kr", "안녕"), ("iso-2022-jp-2", "会議 é")],
)
def test_charsets_that_only_mail_has(charset, text):
    assert in_a_mail(text.encode(charset), charset) == text


@pytest.mark.parametrize("charset", ["unknown-8bit", "base64", "idna", "a\0b", "é"])
def test_a_label_that_names_no_charset_is_ignored(charset):
    assert decode(JAPANESE.encode("cp932"), charset) == JAPANESE


def test_a_stray_nul_does_not_make_a_text_binary():
    assert "complain" in all_text(document(f"# Tides\n\nA\0 {ENGLISH}".encode(), "a.md"))
    assert decode(bytes(range(256))) is None
