import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.values.dates import parse_date
from tests.structure.documents import document, front


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("令和元年５月７日", "2019-05-07"),
        ("平成15年4月", "2003-04"),
        ("令 和 ２ 年 １ 月 19 日", "2020-01-19"),
        ("昭和六十三年十二月廿一日", "1988-12-21"),
        ("二〇〇三年四月一日", "2003-04-01"),
        ("2003年(平成15年)4月1日(火)", "2003-04-01"),
        ("㍻15年", "2003"),
        ("H15.4.1", "2003-04-01"),
        ("R2.1.5", "2020-01-05"),
        ("2003", "2003"),
        ("2003-04", "2003-04"),
        ("20030401", "2003-04-01"),
        ("2003/4/1", "2003-04-01"),
        ("2003.04.01", "2003-04-01"),
        ("2003-04-01T00:30:00.123+09:00", "2003-04-01"),
        ("2003-04-01 23:30:00 UTC", "2003-04-01"),
        ("Tue, 1 Apr 2003 23:30:00 -0800", "2003-04-01"),
        ("Tue, 01 Apr 03 10:00 GMT", "2003-04-01"),
        ("Tue Apr  1 10:00:00 JST 2003", "2003-04-01"),
        ("Sept. 3rd, 1997", "1997-09-03"),
        ("the 1st of April, 2003", "2003-04-01"),
        ("05-Apr-2001", "2001-04-05"),
        ("April 2003", "2003-04"),
        ("13/4/2003", "2003-04-13"),
        ("4/13/2003", "2003-04-13"),
        ("4/4/2003", "2003-04-04"),
        ("3/4/2003", "2003"),
    ],
)
def test_a_date_as_people_write_it(written, date):
    assert parse_date(written) == date


@pytest.mark.parametrize(
    "written",
    [
        "",
        "2003-02-30",
        "2003-13",
        "0000-00-00",
        "平成15年2月29日",
        "1.2.3",
        "3年",
        "平成15年度",
        "May",
    ],
)
def test_what_is_no_date(written):
    assert parse_date(written) is None


@given(st.dates(datetime.date(1900, 1, 1), datetime.date(2099, 12, 31)))
def test_every_day_is_read_in_every_form(day):
    forms = ("%Y-%m-%d", "%Y/%m/%d", "%B %d, %Y", "%d %b %Y", "%Y年%m月%d日", "%a, %d %b %Y 01:02")
    assert {parse_date(day.strftime(form)) for form in forms} == {day.isoformat()}


@given(st.text("0123456789０１年月日元十千〇平成 -/.T:aprH"))
def test_only_days_of_the_calendar_come_out(text):
    if date := parse_date(text):
        datetime.date.fromisoformat(f"{date}-01-01"[:10])


@pytest.mark.parametrize(
    ("written", "date"), [("令和元年５月７日", "2019-05-07"), ("平成15年4月", "2003-04")]
)
def test_the_date_of_a_letter(written, date):
    letter = f"{' ' * 40}{written}\n会員各位\n\n          休館のお知らせ\n\n6月3日は休館します。\n"
    assert front(document(letter.encode()))[2] == date


@pytest.mark.parametrize(
    ("other", "date"),
    [("25/12/2003", "2003-04-03"), ("12/25/2003", "2003-03-04"), ("Christmas", "2003")],
)
def test_only_the_document_decides_the_order_of_day_and_month(other, date):
    assert front(document(f"Plan\n\nDate: 3/4/2003\n\nWe close on {other}.\n"))[2] == date
