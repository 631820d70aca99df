import pytest

from tests.structure.documents import all_text, document, outline

TEXT = (
    "The tide turns twice a day, and the ferry has to wait for it whenever the\nwind is in the "
    "west.\n"
)
INDENTED = "".join(f"   {line}\n" for line in TEXT.splitlines())
JAPANESE = (
    "潮は一日に二度変わり、西風の日には渡船はそれを待たなければなりません。時刻\n"
    "は港に掲示します。\n"
)


def sections(*headings, text=TEXT, between="\n"):
    return "Ferry Guide\n\n\n" + "".join(f"{each}\n{between}{text}\n" for each in headings)


CASES = {
    "numbers": (
        sections(
            "Abstract", "1. Tides", "1.1 Spring", "1.2 Neap", "2. Wind", "References", text=INDENTED
        ),
        ["Abstract", "1. Tides", "  1.1 Spring", "  1.2 Neap", "2. Wind", "References"],
    ),
    "chapters": (
        sections("Chapter 1. Sea", "1.1. Tides", "1.2. Wind", "Appendix A. Maps", "A.1. North"),
        ["Chapter 1. Sea", "  1.1. Tides", "  1.2. Wind", "Appendix A. Maps", "  A.1. North"],
    ),
    "the width of a digit is a level": (
        sections("１．潮", "1. 大潮", "1) 春", "2) 秋", "2. 小潮", "２．風", text=JAPANESE),
        ["１．潮", "  1. 大潮", "    1) 春", "    2) 秋", "  2. 小潮", "２．風"],
    ),
    "articles": (
        sections(
            "第1章 総則",
            "第1条（目的）",
            "第2条（定義）",
            "第2章 運航",
            "第3条（時刻）",
            text=JAPANESE,
            between="",
        ),
        ["第1章 総則", "  第1条（目的）", "  第2条（定義）", "第2章 運航", "  第3条（時刻）"],
    ),
    "underlines": (
        sections("Sea\n===", "Tides\n-----", "Wind\n----", "Land\n===="),
        ["Sea", "  Tides", "  Wind", "Land"],
    ),
    "marks rank in the order of their first use": (
        sections("○潮", "●大潮", "●小潮", "○風", "●西風", text=JAPANESE),
        ["○潮", "  ●大潮", "  ●小潮", "○風", "  ●西風"],
    ),
    "brackets": (sections("【潮】", "【風】", text=JAPANESE, between=""), ["【潮】", "【風】"]),
    "stars": (
        sections("* Sea", "** Tides", "** Wind", "* Land"),
        ["* Sea", "  ** Tides", "  ** Wind", "* Land"],
    ),
    "capitals": (sections("TIDES", "WIND", between=""), ["TIDES", "WIND"]),
    "bare lines": (
        sections("Waiting for the tide", "Why so late?"),
        ["Waiting for the tide", "Why so late?"],
    ),
    **{
        f"a series marked by {sign}": (
            sections(f"{sign}潮", f"{sign}風", text=JAPANESE, between=""),
            [f"{sign}潮", f"{sign}風"],
        )
        for sign in ("-- ", "//", "**", "!! ", "━━ ", "♪")
    },
    "comments": (f"{TEXT}\n// Wait\nsleep(60);\n\n// Go\ngo();\n", []),
    "releases": (sections("Version 1.1", "Version 1.0", text=INDENTED, between=""), []),
    "dates in a change log": (
        sections("【概要】", text=JAPANESE)
        + f"【更新履歴】\n\n● 2003年5月1日\n{JAPANESE}\n● 2003年4月1日\n{JAPANESE}",
        ["【概要】", "【更新履歴】", "  [● 2003年5月1日]", "  [● 2003年4月1日]"],
    ),
    "dates in a diary": (
        sections("■2003年4月1日", "■2003年5月1日", text=JAPANESE),
        ["■2003年4月1日", "■2003年5月1日"],
    ),
    "defined terms": (
        sections("TIDES", "WIND")
        + f"These words are used:\n\nSpring tide\n{INDENTED}\nNeap tide\n{INDENTED}",
        ["TIDES", "WIND"],
    ),
    "a drawn box": (
        sections("TIDES", "WIND")
        + "+---------+\n| Morning |\n+---------+\n| Evening |\n+---------+\n\n"
        + TEXT,
        ["TIDES", "WIND"],
    ),
    "labelled fields": (
        f"案内\n\n{JAPANESE}\n【宛先】\n港湾課\n\n【締切】\n四月一日\n\n【便名】朝便\n北の桟橋\n",
        ["[【宛先】]", "[【締切】]", "[【便名】朝便]"],
    ),
    "overstrike": (sections("T\bTi\bid\bde\be", "W\bWi\bin\bnd\bd"), ["Tide", "Wind"]),
    "a heading of two lines": (
        sections(
            "1.1 What happens when the tide turns while the ferry is still half way to\n    "
            "the island?",
            "1.2 Wind",
        ),
        [
            "1.1 What happens when the tide turns while the ferry is still half way to the island?",
            "1.2 Wind",
        ],
    ),
    "a table of contents": (
        "Ferry Guide\n\nContents\n\n1. Tides\n   1.1 Spring\n2. Wind ........ 4\n\n"
        + sections("1. Tides", "1.1 Spring", "2. Wind").removeprefix("Ferry Guide"),
        ["1. Tides", "  1.1 Spring", "2. Wind"],
    ),
    "steps are items": (
        sections("Boarding\n========")
        + "1. Buy a ticket.\n2. Wait.\n   - in the hall\n   - or outside\n",
        [
            "Boarding",
            "  [1. Buy a ticket.]",
            "  [2. Wait.]",
            "    [- in the hall]",
            "    [- or outside]",
        ],
    ),
    "a number that begins a wrapped line": (
        "The ferry has run every day, in all weathers, ever since the spring of\n"
        "1977. It was late on only a few of them, and then by no more than about\n"
        "1.5 hours.\n",
        [],
    ),
    "code": (
        f"{TEXT}\n```\n1. Tides\n\nWind\n====\n```\n\n{TEXT}\n    # wait\n    sleep(60);\n\n    "
        "# go\n    go();\n",
        [],
    ),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_outline(text, expected):
    assert outline(document(text.encode())) == expected


@pytest.mark.parametrize(
    "form",
    [
        "<p><b>{}</b><p>{}",
        "<p><b>{}.</b><br>{}",
        "<h2>Sea</h2><p><b>{}</b><p>{}",
    ],
)
def test_bold_capitals_in_old_html(form):
    names = ["TIDES", "WIND AND ICE", "FARES"]
    page = "<h1>Ferry Guide</h1>" + "".join(form.format(name, TEXT) for name in names)
    rows = [row.strip(" .") for row in outline(document(page, "a.html"))]
    assert [row for row in rows if row != "Sea"] == names


def test_terms_beside_their_definitions_are_no_headings():
    rows = "".join(f"<tr><td><b>{term}</b><td><p>{TEXT}" for term in ("Neap", "Ebb", "Slack"))
    assert outline(document(f"<h1>Ferry Guide</h1><table>{rows}</table>", "a.html")) == []


def test_each_division_has_its_own_text():
    found = document(
        sections("1. Tides", "1.1 Spring", "2. Wind") + "- one\n  more\n- two\n\nThe end."
    )
    tides, wind = found.divisions
    assert found.text == "Ferry Guide"
    assert tides.text == tides.divisions[0].text == TEXT.strip()
    assert wind.text == f"{TEXT}\nThe end."
    assert [(item.title, item.text) for item in wind.divisions] == [
        ("- one", "more"),
        ("- two", ""),
    ]


def test_running_headers_are_left_out_and_pages_counted():
    pages = [
        f"Ferries                 Timetables                 May 2003\n\n{n}. {name}\n\n"
        f"{INDENTED}\n"
        f"Holm                    Informational              [Page {n}]\n"
        for n, name in enumerate(("Tides", "Wind", "Ice"), 1)
    ]
    found = document("\f".join(pages).encode())
    assert [(each.title, each.page) for each in found.divisions] == [
        ("1. Tides", 1),
        ("2. Wind", 2),
        ("3. Ice", 3),
    ]
    assert "Informational" not in all_text(found)
