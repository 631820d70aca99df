import pytest

from ingest.errors import Unreadable
from tests.structure.documents import document, front

PARAGRAPH = (
    "The ferry timetable was changed twice last winter, and passengers from the\n"
    "outer islands have asked that it now be left alone for a full year.\n"
)
JAPANESE = (
    "渡船の時刻は昨冬に二度変わりました。離島の利用者からは、一年は変えないで\n"
    "ほしいとの声が寄せられています。\n"
)

CASES = {
    "business letter": (
        "Harbour Supplies Ltd.\n12 Quay Road\n\n4 March 2011\n\nMs. Ingrid Holm\nSkerry Ferries\n"
        f"1 Pier Street\n\nDear Ms. Holm,\n\n{PARAGRAPH}\nYours sincerely,\n\nTobias Wren\n"
        "Director\n",
        (None, ["Tobias Wren"], "2011-03-04", ["Ingrid Holm"]),
    ),
    "letter with a subject": (
        "June 2, 1999\n\nTo the Members of the Rowing Club:\n\nRe: Winter timetable\n\n"
        f"{PARAGRAPH}\n"
        "Regards,\nOdalys Brandvold, Secretary\n\nP.S. Bring your own oars to the next meeting.\n",
        ("Winter timetable", ["Odalys Brandvold"], "1999-06-02", ["Members of the Rowing Club"]),
    ),
    "memo": (
        "MEMORANDUM\n\nTO:      Ann Lee, Harbour Master\n         Bo Ito\nFROM:    Tobias Wren\n"
        f"CC:      Carl Diaz\nDATE:    Sept. 3, 1997\nSUBJECT: Ferry times\n\n{PARAGRAPH}",
        ("Ferry times", ["Tobias Wren"], "1997-09-03", ["Ann Lee", "Bo Ito"]),
    ),
    "header in columns": (
        f"{'Ferry Working Group':56}I. Holm\n{'Draft: 7':49}Skerry Ferries\n"
        f"{'Expires: 1 May 2004':53}April 2003\n\n\n"
        f"     A Common Format for the Timetables of Ferries that\n"
        f"                 Serve More than One Island\n\nAbstract\n\n{PARAGRAPH}",
        (
            "A Common Format for the Timetables of Ferries that Serve More than One Island",
            ["I. Holm"],
            "2003-04",
            [],
        ),
    ),
    "byline below a keyword": (
        f"$Id: notes,v 1.4 2009/01/02 10:00:00 ih Exp $\n\nNotes on Tides\n==============\n\n"
        f"by Ingrid Holm and Tobias Wren\nLast updated: 2008-11-30\n\n{PARAGRAPH}",
        ("Notes on Tides", ["Ingrid Holm", "Tobias Wren"], "2008-11-30", []),
    ),
    "signed at the end": (
        f"Notes on Tides\n\n{PARAGRAPH}\n -- Ingrid Holm <ih@example.org>  Tue, "
        "1 Apr 2003 10:00 +0100\n",
        ("Notes on Tides", ["Ingrid Holm"], "2003-04-01", []),
    ),
    "only prose": (
        f"{PARAGRAPH}\nOn 3 May 2001 Ann Lee said so, in a letter that was written by hand and\n"
        "lost.\n",
        (None, [], None, []),
    ),
    "others' dates and names": (
        f"Notes on Tides\n\nTranslated by Ann Lee\nExpires: 2004-05-01\n\n{PARAGRAPH}",
        ("Notes on Tides", [], None, []),
    ),
    "notice of an office": (
        f"{' ' * 50}港 発 第 １２ 号\n{' ' * 44}令 和 元 年 ８ 月 ９ 日\n\n"
        "  各離島航路事業者\n                      御中\n  県旅客船協会\n\n"
        f"{' ' * 44}青凪県港湾局航路課長\n{' ' * 44}（ 公 印 省 略 ）\n\n"
        f"            冬期の運航時刻の届出について（通知）\n\n{JAPANESE}",
        (
            "冬期の運航時刻の届出について（通知）",
            ["青凪県港湾局航路課長"],
            "2019-08-09",
            ["各離島航路事業者", "県旅客船協会"],
        ),
    ),
    "Japanese business letter": (
        f"{' ' * 50}2021年4月1日\n青凪汽船株式会社\n総務部　御中\n\n{' ' * 40}株式会社灯台堂\n"
        f"{' ' * 40}営業部　綿貫　千尋\n\n{' ' * 22}価 格 改 定 の お 願 い\n\n"
        f"拝啓　{JAPANESE}{' ' * 60}敬具\n",
        ("価格改定のお願い", ["綿貫 千尋"], "2021-04-01", ["青凪汽船株式会社 総務部"]),
    ),
    "minutes": (
        "第3回 航路委員会 議事録\n\n日時：2021年10月5日 10:00\n場所：第2会議室\n"
        f"出席：佐藤、鈴木\n記録：綿貫千尋\n\n{JAPANESE}",
        ("第3回 航路委員会 議事録", ["綿貫千尋"], "2021-10-05", []),
    ),
    "an event's date is not its notice's": (
        f"進水式のご案内\n\n日時：2021年10月5日\n場所：第2岸壁\n\n{JAPANESE}",
        ("進水式のご案内", [], None, []),
    ),
    "freeware's readme": (
        "━━━━━━━━━━━━━━━━━━━━\n【ソフト名】 潮見表\n【著作権者】 綿貫千尋\n"
        f"【公 開 日】 2004/02/29\n━━━━━━━━━━━━━━━━━━━━\n\n{JAPANESE}",
        ("潮見表", ["綿貫千尋"], "2004-02-29", []),
    ),
    "a box": (
        "******************************\n*                            *\n"
        "*      Tide Table 2.1        *\n*      Ingrid Holm           *\n"
        f"*                            *\n******************************\n\n{PARAGRAPH}",
        ("Tide Table 2.1", ["Ingrid Holm"], None, []),
    ),
    "Aozora Bunko": (
        "渡し舟\n綿貫千尋\n\n-------------------------\n【テキスト中に現れる記号について】\n\n"
        "《》：ルビ\n"
        "-------------------------\n\n　舟《ふね》が出た。\n\n底本：「舟」灯台堂\n"
        "　1950（昭和25）年1月1日発行\n",
        ("渡し舟", ["綿貫千尋"], None, []),
    ),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_title_creators_date_and_addressees(text, expected):
    assert front(document(text.encode())) == expected


def test_each_value_keeps_its_line_and_evidence():
    found = document(CASES["notice of an office"][0].encode())
    assert found.title.line == 11
    assert "centred" in found.title.evidence
    assert found.date.reason == "line 2: a date alone, near the top"
    assert found.creators[0].line == 8


@pytest.mark.parametrize(
    ("text", "language"),
    [(PARAGRAPH, "en"), (JAPANESE, "ja"), ("Die Fähre fährt heute nicht.", None)],
)
def test_language(text, language):
    assert document(text).language == language


def test_users_add_their_own_cues(tmp_path, monkeypatch):
    text = f"Tides\n\nVerfasser: Ingrid Holm\n\n{PARAGRAPH}"
    assert front(document(text))[1] == []
    (tmp_path / "creator-label.txt").write_text("# German\nVerfasser\r\n", encoding="utf-16")
    monkeypatch.setenv("METAHUB_CUES", str(tmp_path))
    assert front(document(text))[1] == ["Ingrid Holm"]


def test_a_misnamed_list_of_cues_is_named(tmp_path, monkeypatch):
    (tmp_path / "surnames.txt").write_text("Holm\n")
    monkeypatch.setenv("METAHUB_CUES", str(tmp_path))
    with pytest.raises(Unreadable, match=r"surnames\.txt is not a list of cues.* surname,"):
        document(PARAGRAPH)
