"""However a file was saved, and whatever it holds."""

import gzip
import html
import pickle
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hub.api.extraction import structure_json
from hub.catalog.triples.structure import describe_structure
from ingest.errors import Unreadable
from ingest.readers.front_matter import split_front_matter
from ingest.readers.html.document import read_html
from ingest.readers.html.parse import parse_html
from ingest.readers.markdown import read_markdown
from ingest.readers.text.document import read_text
from ingest.structure.line import Hints
from tests.structure.documents import all_text, document, readings

LETTER = """\
                                                  平成15年4月1日
会員各位
                                                  会長　綿貫　千尋

                    渡船の時刻変更のお知らせ

１．変更の理由
　潮は一日に二度変わり、西風の日には渡船はそれを待たなければなりません。

２．新しい時刻
　時刻は港に掲示します。
・平日
・休日
"""
SAMPLES = {
    "a.txt": LETTER,
    "a.md": (
        "---\nauthor: 綿貫 千尋\n---\n# 渡船の時刻\n\n## 変更の理由\n\n潮は一日に二度変わります。\n"
    ),
    "a.html": (
        "<title>渡船の時刻</title>\n<p><b>変更の理由</b>\n<p>潮は一日に\n二度変わります。"
        "<pre>a\nb</pre>"
    ),
    "a.eml": (
        f"From: 綿貫 千尋 <w@example.org>\nSubject: 渡船の時刻変更のお知らせ\n\n{LETTER}> 引用\n"
    ),
    "a.mbox": (
        "From w Tue Apr  1 10:00:00 2003\nMessage-ID: <1@x>\nSubject: 時刻変更のお知らせ\n\n"
        f"{LETTER}"
    ),
}
WAYS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Shift_JIS": lambda text: text.encode("shift_jis"),
    "EUC-JP": lambda text: text.encode("euc_jp"),
    "ISO-2022-JP": lambda text: text.encode("iso2022_jp"),
    "blank lines on top": lambda text: f"\n\n\n{text}".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def result(data, name):
    view = structure_json(document(data, name))
    return view | {"evidence": [each | {"line": None} for each in view["evidence"]]}


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("way", WAYS)
def test_the_same_result_however_it_was_saved(name, way):
    expected = result(SAMPLES[name].encode(), name)
    assert expected["evidence"][0]["field"] == "title"
    assert result(WAYS[way](SAMPLES[name]), name.upper()) == expected


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    ("data", "message"), [(b"", "empty"), (b" \n", "empty"), (bytes(range(256)) * 4, "binary")]
)
def test_an_empty_or_binary_file_gets_a_clear_line(name, data, message):
    with pytest.raises(Unreadable, match=f"it is {message}"):
        readings(data, name)


@pytest.mark.parametrize(
    ("name", "text", "is_read"),
    [
        ("README", "Tides\n\nThis program prints the times of the tides.\n", True),
        ("README.ja", "潮の時刻を表示するプログラムです。\n", True),
        ("guide.rst", "Tides\n=====\n", True),
        (
            "Makefile",
            "# This builds all of the programs here.\nCC = gcc\nall:\n\t$(CC) a.c\n",
            False,
        ),
        ("run", "#!/bin/sh\necho the tide is turning now\n", False),
        ("a.py", '"""This prints the times of the tides."""\n', False),
        ("a.log", "port,time\nthe north pier of the island,9\n", False),
        ("VERSION", "1.2.3\n", False),
    ],
)
def test_prose_is_read_and_code_is_skipped(name, text, is_read):
    assert bool(readings(text, name)) == is_read


PIECES = [
    *(
        "\n",
        "\n",
        "\n\n",
        "\n\n",
        " ",
        "    ",
        " " * 40,
        "\t",
        "　",
        "word",
        "Word",
        "WORD",
        "語",
        "です。",
        ".",
        ":",
    ),
    *(
        "1. ",
        "2. ",
        "1.1 ",
        "1.2 ",
        "(a) ",
        "①",
        "第1章 ",
        "Appendix A",
        "- ",
        "* ",
        "■",
        "【",
        "】",
        "# ",
        "(",
        ")",
    ),
    *(
        "=====",
        "-----",
        "*****",
        "-- ",
        "> ",
        "| ",
        "Title: ",
        "Author: ",
        "To: ",
        "From: ",
        "by ",
        "Dear ",
        "To the ",
        ",",
    ),
    *(
        "Ann Lee",
        "佐藤 一郎",
        " 様",
        "殿",
        "課長",
        "敬具",
        "Regards,",
        "a@example.org",
        "2003-04-01",
        "令和元年",
        " wrote:",
    ),
    "a line that is long enough to reach the margin of the page, or very nearly",
]
TAGS = [
    f"<{end}{tag}>"
    for end in ("", "/")
    for tag in ("p", "b", "h1", "h2", "ul", "li", "pre", "div", "center", "a href=#")
]
texts = st.lists(st.sampled_from(PIECES), max_size=60).map("".join)


def letters(text):
    return Counter(re.findall(r"[^\W_]", text))


@settings(max_examples=300)
@given(texts)
def test_no_text_is_lost_from_the_tree(text):
    assert letters(all_text(read_text(text))) == letters(text)


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*map(html.escape, PIECES), *TAGS * 2]), max_size=60).map("".join))
def test_no_text_of_a_page_is_lost(markup):
    tree = parse_html(f"<body>{markup}")
    assert letters(all_text(read_html(tree, Hints()))) == letters(tree.body.text())


@settings(max_examples=200)
@given(texts)
def test_no_text_of_a_message_is_lost(text):
    found = document(f"Subject: x\n\n{text}".encode(), "a.eml")
    passages = [
        each for each in (*found.mail.quotes, found.mail.signature, found.mail.footer) if each
    ]
    kept = all_text(found) + "".join(each.text + (each.attribution or "") for each in passages)
    assert not letters(re.sub(r"(?m)^\s*\w+>", "", text)) - letters(kept)


@settings(max_examples=200)
@given(
    st.lists(
        st.sampled_from([*PIECES, *TAGS, "\f", "\b", "```", "---\n"]) | st.text(max_size=3)
    ).map("".join)
)
def test_no_text_crashes_a_reader(text):
    message = document(f"Subject: x\nFrom: {text}\nTo: {text}\n\n{text}".encode(), "a.eml")
    for found in (
        read_text(text),
        read_markdown(text, Hints())[0],
        read_html(parse_html(text), Hints()),
        read_text("", split_front_matter(f"---\ntitle: {text}\n---\n", "urn:a")[0].hints),
        message,
    ):
        assert pickle.loads(pickle.dumps(found)) == found
        assert all(value.value for _, _, value in describe_structure("urn:a", found))
