"""The front page of a paper in the formats without pages, and the record that it gives."""

import pytest

from tests.structure.documents import document, front

TITLE = "Counting Snails in Tide Pools"
NAMES = ["Oyelaran Adebisi", "Xiadani Quispe", "Tuan Vo"]
ABSTRACT = (
    "We counted the snails in forty pools at low tide, and found that the deeper\n"
    "pools hold more of them in winter than the shallow ones do."
)
BODY = "The pools lie along the north shore, and we went to each of them twice a month."
PLACE = "University of Northmere"

CONVERTED = f"""\
Journal of Shore Ecology 12 (2019) 45-67
doi:10.1234/shore.7

{TITLE}

Oyelaran Adebisi^{{1}}, Xiadani Quispe† and Tuan Vo1,2
1 {PLACE}

Abstract
{ABSTRACT}

1 Introduction
{BODY}
"""
MARKDOWN = f"""\
# {TITLE}

Oyelaran Adebisi<sup>1</sup>, Xiadani Quispe$^{{2}}$, Tuan Vo†

{PLACE}

## Abstract

{ABSTRACT}

## 1 Introduction

{BODY}
"""
HTML = (
    f"<h1>{TITLE}</h1><p>{'<sup>1</sup>, '.join(NAMES)}<sup>2</sup><p>{PLACE}"
    f"<h2>Abstract</h2><p>{ABSTRACT}<h2>Introduction</h2><p>{BODY}"
)
NUMBERED = "\n".join(f"{n:2} {line}" for n, line in enumerate(CONVERTED.splitlines(), 1))


@pytest.mark.parametrize(
    ("name", "body"),
    [("a.txt", CONVERTED), ("a.txt", NUMBERED), ("a.md", MARKDOWN), ("a.html", HTML)],
    ids=["converted", "numbered", "markdown", "html"],
)
def test_every_format_has_a_front_page(name, body):
    found = document(body, name)
    assert front(found)[:2] == (TITLE, NAMES)
    assert (found.summary.value, found.type.value) == (" ".join(ABSTRACT.split()), "article")


def test_text_from_a_pdf_may_have_no_blank_line_and_no_comma_between_names():
    byline = "Oyelaran Adebisi,1,2 Xiadani Quispe2 Tuan Vo1"
    found = document(f"Regular Paper\n{TITLE}\n{byline}\n1{PLACE}\n1 Introduction\n{BODY}\n")
    assert front(found)[:2] == (TITLE, NAMES)


def test_a_letter_from_a_university_is_no_paper():
    found = document(f"{PLACE}\nAnn Lee\n\n4 June 2019\n\nDear Mr Baker,\n\n{BODY}\n")
    assert (found.type, found.summary, len(found.addressees)) == (None, None, 1)


def test_the_record_has_what_the_front_page_prints(hub):
    hub.ingest({"a.txt": CONVERTED})
    card = hub.card(TITLE)
    fields = "creators", "date", "type", "venue", "volume", "pages", "identifiers"
    assert [card[name] for name in fields] == [
        *(NAMES, "2019", "article", "Journal of Shore Ecology", "12", "45-67"),
        ["doi:10.1234/shore.7"],
    ]
    assert card["summary"].startswith("We counted")


def test_a_person_in_two_scripts_is_one_creator_and_is_found_by_both(hub):
    head = "潮だまりの巻貝の計数\n\n架空灯子†　虚構一郎‡\n海浜大学\n\n"
    english = f"{TITLE}\n\nToko Kaku† and Ichiro Kyoko‡\n{PLACE}\n\nAbstract\n{ABSTRACT}\n"
    hub.ingest({"a.txt": head + english})
    card = hub.card("潮だまりの巻貝の計数")
    assert card["creators"] == ["架空灯子", "虚構一郎"]
    assert sorted(card["other_names"]) == ["Ichiro Kyoko", "Toko Kaku"]
    assert card["other_titles"] == [TITLE]
    assert hub.search("other_name:kyoko")["total"] == 1


def test_a_declared_heading_does_not_run_on_into_the_cover_below_it():
    cover = [f"# {TITLE}", "A thesis submitted for the degree of Master of Science", NAMES[0]]
    found = document("\n\n".join([*cover, "Supervisor: Prof. Ann Lee", PLACE]), "a.md")
    assert (*front(found)[:2], found.type.value) == (TITLE, NAMES[:1], "thesis")


def test_minutes_with_a_summary_are_no_paper():
    title = "第3回 港湾研究会 議事録"
    summary = "内港の浚渫を冬までに行うこと、三社から見積もりを取ることを決定した。"
    found = document(f"{title}\n\n2021年5月12日\n港湾課 山田 太郎\n\n概要\n{summary}\n")
    assert (found.title.value, found.type, found.imprint.venue) == (title, None, None)


@pytest.mark.parametrize(
    ("lines", "creators"),
    [
        (["Xiadani Quispe, John Brown"], ["Xiadani Quispe", "John Brown"]),
        (["John Brown and Xiadani Quispe"], ["John Brown", "Xiadani Quispe"]),
        (["John Brown, Zorblat Quux"], ["John Brown"]),
        (["Xiadani Quispe", "John Brown", "Ann Lee"], ["Xiadani Quispe", "John Brown", "Ann Lee"]),
        (["John Brown", "Zorblat Quux", "Ann Lee"], ["John Brown", "Ann Lee"]),
        (["John Brown, K.Sato, M.Phil"], ["John Brown", "K. Sato"]),
        (["(c) K.Sato, 更新日時: 2021/05/12"], ["K. Sato"]),
        (["B21-07　山田太郎", "指導教員　鈴木花子"], ["山田太郎"]),
    ],
)
def test_the_names_under_the_title_of_a_note(lines, creators):
    found = document("\n\n".join([f"# {TITLE}", *lines, BODY]), "a.md")
    assert front(found)[1] == creators


@pytest.mark.parametrize(
    ("byline", "creators"),
    [
        (f"{NAMES[0]}\n{PLACE}\na@example.org\n{NAMES[1]}\n{PLACE}\nb@example.org", NAMES[:2]),
        ("\n1\n, ".join(NAMES) + f"\n2\n1{PLACE}", NAMES),
        (f"Xiuying Qiao∗ Jianping Ruan∗\n{PLACE}", ["Xiuying Qiao", "Jianping Ruan"]),
        (f"Ann Lee, {NAMES[0]}, et al.\n{PLACE}", []),
    ],
    ids=["blocks", "broken at marks", "names in -ing", "cut short"],
)
def test_a_byline_in_text_without_blank_lines(byline, creators):
    found = document(f"{TITLE}\n{byline}\nAbstract\n{ABSTRACT}\n1 Introduction\n{BODY}\n")
    assert front(found)[:2] == (TITLE, creators)


def test_a_memo_with_a_summary_is_no_article():
    found = document(f"# {TITLE}\n\nAnn Lee\n\nShore Corporation\n\n## Summary\n\n{BODY}\n", "a.md")
    assert (front(found)[:2], found.type) == ((TITLE, ["Ann Lee"]), None)
