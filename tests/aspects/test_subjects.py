"""The keywords in declared subjects, and in the names of folders."""

import pytest

from ingest.aspects.filing import folder_keywords
from ingest.aspects.subjects import headings_in, keywords_in


def keywords(text, alone=True):
    return [k for heading in headings_in(text, may_be_a_list=alone) for k in keywords_in(heading)]


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("bees, honey,wax", ["bees", "honey", "wax"]),
        ("Cookery, French; R&amp;D;", ["Cookery, French", "R&D"]),
        ("Bees -- Japan -- 1900-1950 -- History.", ["Bees", "Japan", "History"]),
        ("Lane, Ada (Pilot, retired)--Fiction", ["Lane, Ada (Pilot, retired)", "Fiction"]),
        ("Lane, Ada, 1850-1920", ["Lane, Ada, 1850-1920"]),
        ("養蜂－日本－歴史", ["養蜂", "日本", "歴史"]),
        ("養蜂∥歴史", ["養蜂", "歴史"]),
        ("養蜂、蜂蜜　サーバー，ｶﾒﾗ", ["養蜂", "蜂蜜", "サーバー", "カメラ"]),
        ("#bees #honey", ["bees", "honey"]),
        (
            "C#, C++, .NET, TCP/IP, U.S., S3, H2O",
            ["C#", "C++", ".NET", "TCP/IP", "U.S.", "S3", "H2O"],
        ),
        ("QA76.73 .P98; 68T50; I.2.7; 595.799; ddc:590", []),
        ("https://example.org/a--b, Uncategorized, 未分類, {{ tags }}", []),
    ],
)
def test_a_subject_gives_its_keywords(text, right):
    assert keywords(text) == right


def test_one_of_several_subjects_keeps_its_comma():
    assert keywords("Cookery, French", alone=False) == ["Cookery, French"]
    assert keywords("Farms, woods, fish and food", alone=False) == ["Farms, woods, fish and food"]
    assert keywords("bees, honey, wax", alone=False) == ["bees", "honey", "wax"]


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("machine-learning", ["machine learning"]),
        ("03_Tide_Pools", ["Tide Pools"]),
        ("2023-04-01 Kyoto trip", ["Kyoto trip"]),
        ("Taxes 2021 (2)", ["Taxes"]),
        ("2023年度_予算", ["予算"]),
        ("3D printing", ["3D printing"]),
        ("C++", ["C++"]),
        ("node.js", ["node.js"]),
        (".Work.Grants", ["Work", "Grants"]),
        ("Grants.mbox", ["Grants"]),
    ],
)
def test_a_folder_gives_its_name(name, right):
    assert folder_keywords(name) == right


@pytest.mark.parametrize(
    "name",
    [
        "misc",
        "2023",
        "2023-04",
        "final",
        "Final v2",
        "old stuff",
        "src",
        "cur",
        "_posts",
        "week3",
        "a",
        "Q3",
        "New Folder (2)",
        "pdf",
        "ja",
        "9f86d081884c",
        "report_files",
        "www.example.org",
        "新しいフォルダー",
        "新しいフォルダ (3)",
        "最終版資料",
        "令和5年度",
    ],
)
def test_a_name_that_says_nothing_gives_none(name):
    assert folder_keywords(name) == []
