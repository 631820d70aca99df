import base64
from email.message import EmailMessage

import pytest

from hub.api.extraction import structure_json
from hub.catalog.triples.structure import describe_structure
from hub.vocabulary import MH
from tests.structure.documents import all_text, document, front, readings

HEADERS = "From: Bo Ito <bo@example.org>\nSubject: Lunch\nDate: Tue, 1 Apr 2003 23:30:00 -0800\n"
LONG = "The ferry timetable was changed twice last winter, and passengers from"


def mail(body, headers=""):
    return document(f"{HEADERS}{headers}\n{body}".encode(), "a.eml")


def lines(body, kind, headers=""):
    return structure_json(mail(body, headers))["lines"][kind]


def test_an_attribution_of_two_lines_is_no_signature_and_names_no_creator():
    found = mail("Yes.\n\nOn Tue, 1 Apr 2003, Ann Lee <\nann@example.org> wrote:\n> Lunch?")
    assert structure_json(found)["lines"] == {"quoted": [5], "signature": [], "soft_breaks": []}
    assert front(found) == ("Lunch", ["Bo Ito"], "2003-04-01", [])
    assert found.text == "Yes."
    assert found.mail.quotes[0].attribution.endswith("Ann Lee < ann@example.org> wrote:")


def test_a_signature_right_below_a_quote():
    found = structure_json(mail("Yes.\n> Lunch?\n-- \nBo Ito"))["lines"]
    assert (found["quoted"], found["signature"]) == ([2], [3, 4])


@pytest.mark.parametrize(
    ("body", "quoted"),
    [
        ("＞昼は空いていますか。\nはい。", [1]),
        ("Ann> Shall we have some lunch\nAnn> at the pier on Monday?\nYes.", [1, 2]),
        ("| Shall we have some lunch\n| at the pier on Monday?\nYes.", [1, 2]),
        (": Shall we have some lunch\n: at the pier on Monday?\nYes.", [1, 2]),
        (
            "Yes.\n\n-----Original Message-----\nFrom: Ann\nSent: 1 April 2003\nTo: Bo\n\nLunch?",
            [8],
        ),
        ("はい。\n\n差出人: 綿貫\n送信日時: 2003年4月1日\n件名: 昼\n\n空いていますか。", [7]),
        ("| port | time of the day |\n| north | nine in the morning |", []),
        ("p->next = q;\np->prev = r;", []),
        ("＞綿貫さん\nはい。", []),
    ],
)
def test_quotes(body, quoted):
    assert lines(body, "quoted") == quoted


@pytest.mark.parametrize(
    ("body", "signature"),
    [
        ("Yes.\n\nRegards,\nBo Ito\nSkerry Ferries Ltd.\n+1 555 010 0199", [4, 5, 6]),
        (
            "はい。\n\n━━━━━━━━\n青凪汽船株式会社\n綿貫 千尋\nTEL 000-000-0000\n━━━━━━━━",
            [3, 4, 5, 6, 7],
        ),
        ("はい。\n\n青凪汽船株式会社 総務部\n綿貫 千尋\nTEL 000-000-0000", [3, 4, 5]),
        ("Yes.\n-- \nBo\n__________\nFerry mailing list\nhttp://example.org/listinfo", [2, 3]),
        ("Yes.\n-- \nYou received this message because you joined. To unsubscribe, write.", []),
        ("Fix.\n\ndiff --git a/x b/x\n+y\n-- \n2.39.2", []),
        ("See this page:\n\nhttp://example.org/tides", []),
    ],
)
def test_signatures(body, signature):
    assert lines(body, "signature") == signature


def test_text_is_unwrapped_and_code_is_not():
    code = "if (tide_is_turning(now) && wind_direction(now) == WEST && !late) {\n    wait();\n}"
    found = mail(
        f"{LONG}\nthe islands complain.\n\n{code}\n\n西風の日には、\n潮を待ちます。\n以上です。"
    )
    assert (
        found.text
        == f"{LONG} the islands complain.\n\n{code}\n\n西風の日には、潮を待ちます。\n以上です。"
    )
    assert found.mail.soft_breaks == (1, 8)


def test_flowed_marks_decide():
    flowed = "Content-Type: text/plain; charset=utf-8; format=flowed"
    found = mail(f"Yes, \ngladly.\n{LONG}\n From here.\n> Lunch \n> today?\n", f"{flowed}\n")
    assert found.text == f"Yes, gladly.\n{LONG}\nFrom here."
    assert found.mail.quotes[0].text == "Lunch today?"
    assert mail("Time \ntable\n", f"{flowed}; DelSp=Yes\n").text == "Timetable"


def test_html_only_mail():
    found = mail(
        "<div>Yes.</div><div>Ann wrote:</div><blockquote>Lunch?<blockquote>Hi</blockquote>"
        "</blockquote><div>-- <br>Bo Ito</div>",
        "Content-Type: text/html\n",
    )
    assert found.text == "Yes."
    assert found.mail.quotes[0].text.split("\n")[0] == "Lunch?"
    assert found.mail.signature.text == "--\nBo Ito"


def test_encoded_headers_and_windows_characters():
    circled = b"\x1b$B-!2q5D\x1b(B"  # ①会議, as Windows writes it in ISO-2022-JP
    word = f"=?ISO-2022-JP?B?{base64.b64encode(circled).decode()}?="
    message = (
        f"From: =?utf-8?Q?Holm=2C_=C3=85se?= <a@example.org>\nSubject: Re: {word}\n {word}\n"
        'To: "Lee, Ann" <ann@example.org>, bo@example.org\n'
        "Content-Type: text/plain; charset=Shift_JIS\n\n"
    ).encode() + "髙橋です。".encode("cp932")
    found = document(message, "a.eml")
    assert front(found) == ("Re: ①会議①会議", ["Åse Holm"], None, ["Ann Lee", "bo@example.org"])
    assert found.text == "髙橋です。"


def with_attachments():
    message, inner = EmailMessage(), EmailMessage()
    message["Subject"], inner["Subject"] = "Papers", "Earlier"
    inner.set_content("Hello.")
    message.set_content("Attached.")
    message.add_alternative("<p>Attached, in HTML.</p>", subtype="html")
    message.add_attachment("Tides\n=====\n\nThey turn.\n", filename="潮 1.txt")
    message.add_attachment("Wind\n====\n\nIt blows.\n", filename="潮 1.txt")
    message.add_attachment(b"junk", "application", "octet-stream", filename="bad.docx")
    message.add_attachment(b"\x89PNG\0", "image", "png", filename="map.png")
    message.add_attachment("<urn:a> <urn:b> 1 .", subtype="turtle", filename="a.ttl")
    message.add_attachment(inner)
    return message.as_bytes()


def test_attachments_are_documents_and_a_bad_one_costs_one_line():
    message, *parts = readings(with_attachments(), "a.eml")
    assert all_text(message.document).strip() == "Attached."
    assert [
        (part.url.partition("#")[2], part.error or part.document.title.value) for part in parts
    ] == [
        ("%E6%BD%AE%201.txt", "Tides"),
        ("%E6%BD%AE%201.txt;2", "Wind"),
        ("bad.docx", "it is damaged, or is not the office file that its name says"),
        ("attachment", "Earlier"),
    ]
    assert parts[0].document.attached_to == message.url


def mbox(*messages):
    return "".join(f"From bo@example.org Tue Apr  1 10:00:00 2003\n{each}\n\n" for each in messages)


FIRST = f"{HEADERS}Message-ID: <1@example.org>\n\nLunch?\n>From noon.\nFrom the pier."
SECOND = (
    f"{HEADERS}Message-ID: <2@example.org>\nIn-Reply-To: <1@example.org>\n\nYes.\n> Lunch?\n-- \nBo"
)
THIRD = (
    f"{HEADERS}Message-ID: <3@example.org>\nReferences: <1@example.org> <2@example.org>\n\nGood."
)
NAMELESS = f"{HEADERS}\nNo id."


@pytest.mark.parametrize("name", ["a.mbox", "Inbox", "2003-April.txt"])
def test_an_mbox_gives_a_document_a_message(name):
    first, broken, second = readings(mbox(FIRST, "no headers here", SECOND, FIRST), name)
    assert first.url == f"https://example.org/{name}#1@example.org"
    assert first.document.text == "Lunch?\nFrom noon.\nFrom the pier."
    assert broken.error == "it is not mail: it has no headers"
    assert second.document.mail.in_reply_to == first.document.mail.message_id == "mid:1@example.org"


def test_a_message_keeps_its_url_when_others_are_deleted():
    before, after = (
        readings(mbox(*each), "a.mbox") for each in ((FIRST, SECOND, NAMELESS), (SECOND, NAMELESS))
    )
    assert [each.url for each in before[1:]] == [each.url for each in after]


def test_two_messages_that_claim_one_id_are_both_kept():
    assert len({each.url for each in readings(mbox(FIRST, FIRST + " Or later."), "a.mbox")}) == 2


def test_in_a_hub_replies_lead_to_their_parents_across_files(hub):
    outcomes = hub.ingest({"a.mbox": mbox(FIRST, SECOND), "b.mbox": mbox(THIRD, SECOND)})
    assert not any(outcome.errors for outcome in outcomes)
    replies = hub.saved("replies", doc="https://example.org/a.mbox#1@example.org")
    assert [row["reply"].rpartition("/")[2] for row in replies] == [
        "a.mbox#2@example.org",
        "b.mbox#2@example.org",
        "b.mbox#3@example.org",
    ]


def test_quotes_and_signatures_are_stored_apart_from_the_text():
    triples = list(describe_structure("https://example.org/m", mail(SECOND.partition("\n\n")[2])))
    values = {predicate: value.value for _, predicate, value in triples}
    assert (values[MH.text], values[MH.quotedText], values[MH.signature]) == (
        "Yes.",
        "Lunch?",
        "--\nBo",
    )
    assert values[MH.titleEvidence] == "Subject header"
