from email.message import EmailMessage

import compressed_rtf
import pytest

from ingest.errors import Unreadable
from tests.structure.documents import all_text, document, front, readings
from tests.support.outlook import compound_file, message, storage

CLASS, SUBJECT, SENT, HEADERS, SENDER, ADDRESS = 0x1A, 0x37, 0x39, 0x7D, 0xC1A, 0xC1F
BODY, RTF, HTML, NAME, KIND, DATA, FILE_NAME = 0x1000, 0x1009, 0x1013, 0x3001, 0xC15, 0x3701, 0x3707
MARCH_4_2021_AT_23_UTC = (1_614_898_800 + 11_644_473_600) * 10**7
NOTE = {
    SUBJECT: "Snails à la carte",
    SENDER: "Lee, Ann",
    ADDRESS: "/O=EXCHANGE/CN=RECIPIENTS/CN=ALEE",
    SENT: MARCH_4_2021_AT_23_UTC,
    BODY: "They are slow.\r\n",
}


def msg(*arguments, **parts):
    return compound_file(message(*arguments, **parts))


def test_a_message_is_mail_with_its_people_and_date(hub):
    people = [storage({NAME: "Tom Hill", KIND: 1}), storage({NAME: "Mary Stone", KIND: 2})]
    data = msg(NOTE, people)
    expected = ("Snails à la carte", ["Ann Lee"], "2021-03-04", ["Tom Hill"])
    assert front(document(data, "a.msg")) == expected
    hub.ingest({"a.msg": data})
    assert [each["creators"] for each in hub.search("slow")["documents"]] == [["Ann Lee"]]


def test_the_headers_of_arrival_give_the_sender_s_day_and_the_thread():
    headers = (
        "Microsoft Mail Internet Headers Version 2.0\r\nDate: Fri, 5 Mar 2021 08:00:00 +0900\r\n"
        "In-Reply-To: <1@a.example>\r\nContent-Type: multipart/mixed; boundary=x\r\n\r\n--x\r\n"
    )
    found = document(msg(NOTE | {HEADERS: headers}), "a.msg")
    assert (found.date.value, found.mail.in_reply_to) == ("2021-03-05", "mid:1@a.example")
    assert "They are slow." in all_text(found)


@pytest.mark.parametrize("code_page", [{0x3FFD: 932}, {0x3FDE: 50220}])
def test_text_in_a_code_page(code_page):
    narrow = {0x0037001E: "会議の件".encode("cp932"), 0x1000001E: "①明日です。".encode("cp932")}
    found = document(msg(narrow | code_page), "a.msg")
    assert found.title.value == "会議の件"
    assert "明日です。" in all_text(found)


@pytest.mark.parametrize(
    "body",
    [
        {HTML: "<meta charset=windows-1252><p>Café snails</p>".encode("cp1252")},
        {RTF: compressed_rtf.compress(rb"{\rtf1\ansi\ansicpg1252 Caf\'e9 snails\par}")},
    ],
)
def test_a_body_that_is_only_html_or_rtf(body):
    assert "Café snails" in all_text(document(msg({SUBJECT: "Hi"} | body), "a.msg"))


def test_attachments_and_enclosed_messages_are_read():
    file = storage({FILE_NAME: "予定.md", DATA: b"# Plan"})
    inner = message(NOTE | {SUBJECT: "Earlier"}, attachments=[file], header=24)
    enclosed = storage({NAME: "Earlier"}, **{"__substg1.0_3701000D": inner})
    found = readings(msg(NOTE, attachments=[file, enclosed]), "a.msg")
    assert [(each.url.partition("#")[2], each.document.title.value) for each in found[1:]] == [
        ("%E4%BA%88%E5%AE%9A.md", "Plan"),
        ("Earlier", "Earlier"),
        ("Earlier/%E4%BA%88%E5%AE%9A.md", "Plan"),
    ]


def test_a_msg_that_is_attached_to_mail():
    mail = EmailMessage()
    mail["Subject"] = "See this"
    mail.add_attachment(msg(NOTE), "application", "octet-stream", filename="a.msg")
    assert readings(mail.as_bytes(), "a.eml")[1].document.title.value == NOTE[SUBJECT]


def test_mime_under_this_suffix_is_mail():
    assert document("From: a@b.example\nMessage-ID: <1@b>\nSubject: Hi\n\nHello", "a.msg").mail


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (msg(NOTE)[:900], "cut off"),
        (msg(NOTE)[:20], "cut off"),
        (bytes(range(256)), "no Outlook message"),
        (compound_file({"WordDocument": b"x"}), "another kind"),
        (msg({CLASS: "IPM.Note.SMIME"}), "encrypted"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_message_gets_a_clear_line(data, cause):
    with pytest.raises(Unreadable, match=cause):
        readings(data, "a.msg")


def test_another_programs_text_under_the_suffix_is_skipped():
    assert not readings("# A point\nfloat64 x\nfloat64 y\n", "Point.msg")
