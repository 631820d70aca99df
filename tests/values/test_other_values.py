import random
import subprocess
import sys

import pytest

from ingest.values.dates import clean_date, more_precise
from ingest.values.identifiers import clean_identifier
from ingest.values.languages import language_code
from ingest.values.text import clean_summary, header_key, plain
from ingest.values.titles import clean_file_title, clean_title

SITE = ("Shore Notes", "www.quayside.example")
TITLES = {
    "Tide pools": [
        *("Tide pools / Shore Notes", "Shore Notes: Tide pools", "Tide pools｜SHORE NOTES"),
        *("Tide pools - The Shore Notes Blog", "Tide pools | Quayside", "Tide pools /"),
        *("Tide pools [electronic resource] :", "Tide pools / by Ann Lee.", " Tide\n pools"),
    ],
    "Shore - a history": ["Shore - a history", "Shore - a history | Shore Notes"],
    "Quayside": ["Quayside"],
    "Input / output": ["Input / output"],
    None: ["", "Untitled Document", "無題", "Shore Notes", "https://x.org/a"],
}
DATES = {
    "2021-03-04": [
        *("2021/03/04", "D:20210304120000+09'00'", "20210304", "2021-03-04T23:00:00-08:00"),
        *("2021-03-04/2021-05-06", "4-6 March 2021", "March 4-6, 2021", "令和3年3月4日"),
    ],
    "2003-04": ["2003.4", "2003-04-00", "200304", "2003-04/2003-06", "April-May 2003", "平成15.4"],
    "1998": [
        *("1998-00-00", "1998/2003", "1998-2003", "1998-99", "1998-", "[1998]", "c1998", "©1998"),
        *("[ca. 1998?]", "D:1998", "Spring 1998", "1998, c1997", "[between 1998 and 2003]"),
        *("平成10", "1998 - March 2003"),
    ],
    None: ["", "n.d.", "0000-00-00", "0001-01-01T00:00:00Z", "1970-01-01", "[199-]", "1617181920"],
}
LANGUAGES = {
    "ja": ["ja-JP", "jp", "JPN", "Japanese", "日本語", "http://lexvo.org/id/iso639-3/jpn"],
    "de": ["ger", "deu", "de_DE.UTF-8", "Deutsch", "http://id.loc.gov/vocabulary/iso639-2/ger"],
    "nl": ["http://publications.europa.eu/resource/authority/language/NLD", "Dutch"],
    "en": ["English", "English (US)", "en-US, fr", "英語"],
    "zh": ["cmn", "zh-Hant", "chi"],
    "haw": ["haw"],
    None: ["", "und", "mul", "zxx", "xx", "{{ lang }}", "default", "x-default", "12"],
}
IDENTIFIERS = {
    "doi:10.1000/x(1)": [
        *("10.1000/X(1)", "DOI 10.1000/x(1).", "doi: 10.1000/x(1)", "info:doi/10.1000/x(1)"),
        *("https://doi.org/10.1000%2Fx%281%29", "http://dx.doi.org/10.1000/x(1)?via=feed"),
    ],
    "isbn:9780000000002": [
        "978-0-00-000000-2",
        "urn:isbn:9780000000002",
        "ISBN 978-0-00-000000-2 (pbk)",
    ],
    "isbn:9780306406157": ["0-306-40615-2", "ISBN-10: 0306406152", "ＩＳＢＮ０３０６４０６１５２"],
    "arxiv:1907.00000": [
        *("1907.00000", "arXiv:1907.00000v2 [cs.CL]", "https://arxiv.org/abs/1907.00000v1"),
        "https://arxiv.org/pdf/1907.00000.pdf",
    ],
    "arxiv:math/0309136": ["arXiv:math.GT/0309136v1", "math/0309136"],
    None: [
        *("", "0306406152", "978-0-00-000000-3", "ISSN 1234-5679", "https://x.org/10.1000/x"),
        *("report/0309136", "2003.0401", "10.1000/", "oai:x.org:12"),
    ],
}
KINDS = {
    "title": (lambda text: clean_title(text, SITE), TITLES),
    "date": (clean_date, DATES),
    "language": (language_code, LANGUAGES),
    "identifier": (clean_identifier, IDENTIFIERS),
}


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        (kind, text, value)
        for kind, (_, cases) in KINDS.items()
        for value, texts in cases.items()
        for text in texts
    ],
)
def test_a_value_as_it_is_written(kind, text, value):
    assert KINDS[kind][0](text) == value


@pytest.mark.parametrize("kind", KINDS)
def test_a_clean_value_is_left_as_it_is(kind):
    clean, cases = KINDS[kind]
    chance = random.Random(12)
    texts = [text for texts in cases.values() for text in texts]
    for _ in range(2000):
        one, other = chance.choices(texts, k=2)
        text = one[: chance.randint(0, 40)] + other[chance.randint(0, 40) :]
        if value := clean(text):
            assert clean(value) == value, text


@pytest.mark.parametrize("title", ["Home", "Index", "Slide 3", "report.docx", "Microsoft Word - a"])
def test_what_is_junk_only_where_a_program_may_have_put_it(title):
    assert (clean_title(title), clean_file_title(title)) == (title, None)


def test_the_more_precise_of_two_dates_that_agree():
    assert more_precise("2021", "2021-03-04") == more_precise("2021-03-04", "2021") == "2021-03-04"
    assert more_precise("2021-04", "2021-03-04") == "2021-04"


def test_text():
    assert plain("\ufeffSalt &amp;\n sand") == "Salt & sand"
    assert clean_summary("<p>" + "tide " * 900) == ("tide " * 900).strip()
    assert len(clean_summary("tide " * 2000)) == 5000


def test_header_keys_are_those_that_hubs_have_stored():
    headers = ("Weight, net", "Café No. 1", "Dr. Lee (kg)", "重さ, 正味")
    assert list(map(header_key, headers)) == ["netweight", "caféno.1", "dr.lee(kg)", "重さ正味"]


def test_importing_the_normalisers_loads_nothing_heavy():
    kinds = ("names", "dates", "text", "identifiers", "languages", "titles")
    code = (
        f"import sys, {', '.join(f'ingest.values.{kind}' for kind in kinds)}; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"langcodes", "chardet", "numpy"} & set(loaded)
