import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.aspects.heading_phrases import class_of, label_of, phrases_of, subject_of
from ingest.aspects.keywords import keyword_key

SAME = """database/Databases, library/libraries, movie/movies, analysis/analyses, bus/buses,
GPU/gpus, cache/caches, church/churches, hero/heroes, video/videos, knife/knives, shelf/shelves,
valve/valves, archive/archives, class/classes, house/houses, key/keys, child/children,
index/indices, time series/timeseries, e-books/ebook, Node.js/nodejs, ＳＱＬ/sql,
visualisation/visualization, board game/Board  Games, コンピューター/ｺﾝﾋﾟｭｰﾀ"""
DIFFERENT = "c/c++, c++/c#, news/new, plan/plane, windows/window, ios/io, .net/net, カー/カ"


@pytest.mark.parametrize("pair", SAME.split(","))
def test_spellings_of_one_keyword_have_one_key(pair):
    one, other = pair.strip().split("/")
    assert keyword_key(one) == keyword_key(other)


@pytest.mark.parametrize("pair", DIFFERENT.split(", "))
def test_different_words_keep_different_keys(pair):
    one, other = pair.split("/")
    assert keyword_key(one) != keyword_key(other)


def test_keys_need_no_tokenizer():
    code = (
        "import sys, ingest.aspects.keywords, hub.catalog.records.aspects.join; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sudachipy", "numpy", "sklearn", "tokenizers"} & set(loaded)


@pytest.mark.parametrize(
    ("heading", "phrases"),
    [
        ("Machine Learning", ["machine learning"]),
        ("🎲 3. Useful Board Game Resources", ["board game"]),
        ("Birds, Bees & Butterflies", ["birds", "bees", "butterflies"]),
        ("Classical and Folk Music", ["classical music", "folk music"]),
        ("Natural Resources", ["natural resources"]),
        ("Music Resources", ["music"]),
        ("Human Resources", ["human resources"]),
        ("Mailing Lists", ["mailing lists"]),
        ("The Internet of Things", ["internet of things"]),
        ("Link Prediction", ["link prediction"]),
        ("Open-Source Chess Engines", ["chess engines"]),
        ("Plant-based recipes", ["plant-based recipes"]),
        ("Java-based tools", ["java"]),
        ("US History", ["us history"]),
        ("C++ / C# / .NET", ["c++", "c#", ".net"]),
        ("R&D", ["r&d"]),
        ("3D Printing (12)", ["3d printing"]),
        ("Économie sociale", ["économie sociale"]),
        ("機械学習・自然言語処理ツール", ["機械学習", "自然言語処理"]),
        ("おすすめのファストフード店リンク集", ["ファストフード店"]),
        ("■ 京都の観光名所", ["京都", "観光名所"]),
        ("初心者向けPython入門サイト", ["初心者", "python入門"]),
        ("子育て支援関連", ["子育て支援"]),
        ("国際関係", ["国際関係"]),
        ("お茶とお菓子", ["お茶", "お菓子"]),
        ("福祉機器情報（随時追加しています）", ["福祉機器"]),
    ],
)
def test_phrases_are_whole_and_as_written(heading, phrases):
    assert list(phrases_of(heading)) == phrases


@pytest.mark.parametrize(
    "heading",
    [
        *("Miscellaneous", "Other Useful Links", "Free Online Tools", "Table of Contents", "B"),
        *("2011 - 2012", "Getting Started", "Ann's Link Page", "OTHER THINGS FOR US", ":star:"),
        *(
            "その他",
            "関連リンク",
            "お役立ちサイト一覧",
            "相互リンク",
            "田中さんのページ",
            "2003年度",
        ),
    ],
)
def test_boilerplate_gives_no_keyword(heading):
    assert phrases_of(heading) == ()


@pytest.mark.parametrize(
    ("phrase", "noun"),
    [
        ("italian restaurants", "restaurants"),
        ("学術雑誌", "雑誌"),
        ("machine learning", None),
        ("search engines", None),
        ("quantum physics", None),
        ("restaurants", None),
    ],
)
def test_a_plural_names_the_class_of_its_members(phrase, noun):
    assert class_of(phrase) == noun


def test_labels_lose_numbers_and_ornaments():
    headings = ["2.1 Maps:", "★ 温泉 ★", ":cake: Baking ¶", "(a) C#", "3D Art", "【学会】", ".NET"]
    assert list(map(label_of, headings)) == [
        "Maps",
        "温泉",
        "Baking",
        "C#",
        "3D Art",
        "学会",
        ".NET",
    ]


def test_a_title_gives_its_subject():
    assert subject_of("awesome-board-games") == "board games"
    assert subject_of("The Best Hiking Trails") == "Hiking Trails"


@given(st.text() | st.text("aAs -.&/;()の学リンク1"))
def test_any_heading_gives_keywords_that_can_be_stored(heading):
    for phrase in phrases_of(heading):
        assert keyword_key(phrase)
        assert ";" not in phrase
        assert class_of(phrase) != ""
