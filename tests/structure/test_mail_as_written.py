"""Mail as real programs and archives write it."""

import base64
import quopri

import pytest

import metahub
from hub.catalog.triples.structure import describe_structure
from hub.vocabulary import MH
from tests.structure.documents import document, front, readings
from tests.structure.test_mail import FIRST, HEADERS, SECOND, mail, mbox


@pytest.mark.parametrize(
    ("written", "people"),
    [
        ("ann at example.org (Lee, Ann)", ["Ann Lee"]),
        ("ann en example.org (Ann Lee)", ["Ann Lee"]),
        ("ann ＠ example.org (綿貫 千尋)", ["綿貫 千尋"]),
        ("ann at example.org (=?utf-8?Q?Holm=2C_=C3=85se?=)", ["Åse Holm"]),
        ("ann at example dot org", ["ann@example.org"]),
        ("Ann Lee <ann at example.org>", ["Ann Lee"]),
        ("<ann@example.org> (Ann Lee)", ["Ann Lee"]),
        ("root (Cron Daemon)", ["Cron Daemon"]),
        ("tidy[bot] <1+tidy[bot]@example.org>", ["tidy[bot]"]),
        ("ann@example.org <ann@example.org>", ["ann@example.org"]),
        ("Lee, Ann <ann@example.org>, Bo Ito <bo@example.org>,", ["Ann Lee", "Bo Ito"]),
        ('"Lee, Ann" <ann@example.org>; bo@example.org', ["Ann Lee", "bo@example.org"]),
        ("Lee, Ann; Ito, Bo", ["Ann Lee", "Bo Ito"]),
        ("Crew: ann@example.org, Bo Ito <bo@example.org>;", ["ann@example.org", "Bo Ito"]),
        ("undisclosed-recipients:;", []),
        ("<Undisclosed-Recipient:;@example.org>", []),
        ("unlisted-recipients:; (no To-header on input)", []),
    ],
)
def test_people(written, people):
    found = document(f"From: {written}\nTo: {written}\n\nHello.".encode(), "a.eml")
    assert front(found) == (None, people, None, people)


@pytest.mark.parametrize(
    ("written", "parent"),
    [
        ('Message from Bo <bo@example.org> of "1 Apr 2003" <1@example.org>', "1"),
        ("Your message of Tue, 1 Apr 2003.\n <1@example.org>", "1"),
        ("<1@example.org> (message from Bo <bo@example.org> on 1 Apr 2003)", "1"),
        ('Message from Bo <bo@example.org> of "1 Apr 2003"', "2"),
    ],
)
def test_a_parent_beside_a_phrase(written, parent):
    found = mail("Yes.", f"In-Reply-To: {written}\nReferences: <2@example.org>\n")
    assert found.mail.in_reply_to == f"mid:{parent}@example.org"


def multipart(kind, *parts):
    body = "".join(f"--{kind}\n{part}\n" for part in parts)
    return f"Content-Type: multipart/{kind}; boundary={kind}\n\n{body}--{kind}--"


@pytest.mark.parametrize("kind", ["mixed", "related"])
@pytest.mark.parametrize("disposition", ["inline", "attachment"])
def test_a_file_inside_the_html_alternative(kind, disposition):
    html = "Content-Type: text/html\n\n<p>Attached.</p>"
    file = f"Content-Disposition: {disposition}; filename=a.md\n\n# Tides\n\nThey turn."
    data = HEADERS + multipart("alternative", "\nAttached.", multipart(kind, html, file, html))
    message, attached = readings(data, "a.eml")
    assert (message.document.text, attached.document.title.value) == ("Attached.", "Tides")


@pytest.mark.parametrize(
    ("encoding", "encode"),
    [("8bit", bytes), ("base64", base64.encodebytes), ("quoted-printable", quopri.encodestring)],
)
def test_a_message_forwarded_as_an_attachment(encoding, encode):
    inner = encode("From: Ann Lee <a@example.org>\nSubject: 潮\n\nDunlin = 12.".encode()).decode()
    part = f"Content-Type: message/rfc822\nContent-Transfer-Encoding: {encoding}\n\n{inner}"
    outer, found = (
        r.document for r in readings(HEADERS + multipart("mixed", "\nSee.", part), "a.eml")
    )
    assert (found.title.value, found.text) == ("潮", "Dunlin = 12.")
    for each, marks in ((outer, 0), (found, 1)):
        predicates = [triple[1] for triple in describe_structure("https://example.org/m", each)]
        assert predicates.count(MH.forwarded) == marks


COPIED = "From: Ann Lee <ann@example.org>\nDate: 1 April 2003\nSubject: Birds\n\nDunlin are back."
QUOTED = "> " + COPIED.replace("\n", "\n> ")


@pytest.mark.parametrize(
    ("subject", "below", "is_forwarded"),
    [
        ("Birds", f"---------- Forwarded message ---------\n{COPIED}", True),
        ("Birds", f"Begin forwarded message:\n\n{QUOTED}", True),
        ("Birds", f"> Begin forwarded message:\n>\n{QUOTED}", True),
        ("Birds", f"-------- 転送メッセージ --------\n{COPIED}", True),
        ("FW: Birds", f"-----Original Message-----\n{COPIED}", True),
        ("[shore] Fwd: Birds", COPIED, True),
        ("RE: Birds", f"-----Original Message-----\n{COPIED}", False),
        ("Re: Fwd: Birds", f"Bo wrote:\n> ----- Forwarded message -----\n{QUOTED}", False),
    ],
)
def test_text_forwarded_in_line_is_marked_and_found(hub, subject, below, is_forwarded):
    text = f"From: bo@example.org\nSubject: {subject}\n\nSee this.\n\n{below}\n"
    found = document(text, "a.eml")
    assert found.text == "See this."
    assert [quote.is_forwarded for quote in found.mail.quotes] == [is_forwarded]
    hub.ingest({"a.eml": text})
    hits = hub.search(q="dunlin")["documents"]
    assert [hit["snippet"]["section"] for hit in hits] == ["Forwarded"] * is_forwarded


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("counted", ["\n", "\r\n"])
def test_content_length_keeps_a_from_line_in_its_body(newline, counted):
    body = f"As it was sent:\n\n{mbox(FIRST)}That is all.\n"
    length = len(body.replace("\n", counted))
    data = mbox(f"{HEADERS}Content-Length: {length}\n\n{body}", SECOND).replace("\n", newline)
    first, second = readings(data, "a.mbox")
    assert "That is all." in first.document.mail.quotes[-1].text
    assert second.document.text == "Yes."


@pytest.mark.parametrize("length", [0, 3, 60, 10**6])
def test_a_stale_content_length_swallows_nothing(length):
    data = mbox(f"{HEADERS}Content-Length: {length}\n\nHello there.", FIRST, SECOND)
    assert len(readings(data, "a.mbox")) == 3


def test_prose_that_looks_like_a_from_line():
    body = "Closed.\n\nFrom 10:30 on 4 May 2020\nthe pier is open."
    (only,) = readings(mbox(f"{HEADERS}\n{body}"), "a.mbox")
    assert only.document.text == body


def test_emlx():
    plist = '<?xml version="1.0"?>\n<!DOCTYPE plist>\n<plist version="1.0"><dict/></plist>\n'
    assert document(f"{len(SECOND)}   \n{SECOND}{plist}", "1.emlx") == document(SECOND, "a.eml")


def test_a_message_whose_sender_comes_after_many_relays():
    assert document("Received: by example.org\n" * 1000 + SECOND, "message").text == "Yes."


def test_every_folder_of_a_maildir_and_no_other_dot_folder(tmp_path):
    read = ["Mail/cur", "Mail/.Sent/cur", "Mail/.Work.2003/new"]
    for folder in (*read, "Mail/.notmuch", ".private/cur"):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "1049191200.M1P2.host:2,S").write_text(f"Subject: {folder}\n\nHello.")
    assert sorted(each["title"] for each in metahub.extract(tmp_path)) == sorted(read)
