"""Lists of references as entries, and what an entry says of the work that it names."""

from io import BytesIO

import docx
import pytest

from ingest.values.citations.keys import keys_of_reference, keys_of_work
from ingest.values.citations.pointers import pointers_in, unwrap_reference
from tests.structure.documents import document

OPENING = "Harbour notes\n\nThe tide comes in twice a day, and the ferry waits for it.\n\n"
LEE = "Lee, A. (2003). Tides of the northern estuaries. Port Review, 7(2), 12-19."
YOUNG = "Young, Z., and Chen, B. (1999). Ropes and knots. Quay Press, Leith."
WRAPPED = (
    ("Lee, A. (2003). Tides of the northern estuaries. Port Review,", "7(2), 12-19."),
    ("Young, Z., and Chen, B. (1999). Ropes and knots. Quay Press,", "Leith."),
)


def entries(body, name="a.txt"):
    return [each.text for each in document(body, name).references]


@pytest.mark.parametrize("heading", ["References", "7. REFERENCES", "参 考 文 献", "【引用文献】"])
@pytest.mark.parametrize(
    "form",
    [
        "[{n}] {0}\n    {1}\n",
        "[Ref{n}] {0}\n    {1}\n\n",
        "{n}. {0}\n{1}\n",
        "{n}) {0}\n   {1}\n\n",
        "{0}\n    {1}\n",
        "{0}\n{1}\n\n",
        "{0}\n{1}\n",
    ],
)
def test_a_list_in_text(heading, form):
    listed = "".join(form.format(*lines, n=n) for n, lines in enumerate(WRAPPED, 1))
    assert entries(f"{OPENING}{heading}\n\n{listed}") == [LEE, YOUNG]


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("a.md", f"# Notes\n\n## References\n\n1. {LEE}\n2. {YOUNG}\n\n## Index\n\n- Lee, 2003"),
        ("a.md", f"# Notes\n\n## Bibliography\n\n{LEE}\n\n{YOUNG}\n"),
        ("a.html", f"<h2>References</h2><ol><li>{LEE}<li>{YOUNG}</ol><p>Changed in 2004."),
        ("a.html", f"<p><b>Works Cited</b><p>{LEE}<br>{YOUNG}"),
        ("a.html", f"<h2>References</h2><dl><dt>[LE]<dd>{LEE}<dt>[YC]<dd>{YOUNG}</dl>"),
    ],
)
def test_a_list_in_markup(name, body):
    assert entries(body, name) == [LEE, YOUNG]


def test_a_list_in_word():
    file, data = docx.Document(), BytesIO()
    file.add_heading("References")
    for text in (LEE, YOUNG):
        file.add_paragraph(text, style="List Number")
    file.save(data)
    assert entries(data.getvalue(), "a.docx") == [LEE, YOUNG]


def test_a_numbered_list_needs_no_heading():
    listed = "".join(f"[{n}] {LEE}\n" for n in (1, 2, 3))
    assert entries(OPENING + listed) == [LEE] * 3
    assert not entries(f"{OPENING}[1] Cast off\n[2] Steer\n[3] Moor\n")


def test_a_heading_alone_makes_no_list():
    assert not entries(f"{OPENING}References\n\nA reference is a name for a value that may move.\n")


@pytest.mark.parametrize(
    ("lines", "found"),
    [
        (["doi:10.1000/j.port.", "2003.07.001."], "doi:10.1000/j.port.2003.07.001"),
        (["doi:10.", "1000/S01-9(03)3-6."], "doi:10.1000/s01-9(03)3-6"),
        (["(doi: 10.1000/", "tides)."], "doi:10.1000/tides"),
        (["doi:10.1000/tides.", "Reprinted in 2004."], "doi:10.1000/tides"),
        (["https:", "//example.org/a-", "b.html を参照"], "https://example.org/a-b.html"),
        (["arXiv preprint arXiv:", "1907.00001v2, 2019."], "arxiv:1907.00001"),
        (["ISBN 978-0-00-", "000000-2 (paperback)."], "isbn:9780000000002"),
    ],
)
def test_a_wrapped_pointer_is_whole(lines, found):
    assert list(pointers_in(unwrap_reference(lines))) == [found]


TIDES = keys_of_work(["Tides of the Northern Estuaries"], ["Ann van Lée"], "2003", [])
CHOSEKI = keys_of_work(["北部河口域における潮汐の観測"], ["綿貫 千尋"], "2003", [])


@pytest.mark.parametrize(
    "text",
    [
        "van Lee, A. B., & Chen, B. (2003). Tides of the northern estuaries. Port Review, 7.",
        "van Lee AB, Chen B. Tides of the northern estuaries. Port Rev. 2003;7:12-9.",
        "A. van Lee and B. Chen, “Tides of the northern estuaries,” Port Review, 2003.",
        "A. van Lee, B. Chen, Tides of the northern estuaries, Port Review 7 (2003) 12-19.",
        "Ann B. van Lee, Bo Chen, and Zoe Young. 2003. Tides of the northern estuaries. In Shore.",
        'Lee, Ann, and Bo Chen. "Tides of the Northern Estuaries." Port Review 7 (2003).',
        "Lee, A. et al.: Tides of the Northern Estuaries, Port Review, Vol.7 (2003).",
        "citation_title=Tides of the northern estuaries; citation_author=A Lee; citation_year=2003",
        "綿貫千尋，早瀬航：北部河口域における潮汐の観測，港湾学会誌，Vol.7，pp.12-19（2003）．",
        "綿貫千尋・早瀬航（2003）「北部河口域における潮汐の観測」『港湾研究』7号．",
        "綿貫 千尋, 早瀬 航. 北部河口域における潮汐の観測. 港湾研究, 2003.",
        "綿貫千尋, 早瀬航, 北部河口域における潮汐の観測, 港湾研究, 2003.",
        "綿貫ほか（2003）．北部河口域における潮汐の観測．港湾研究，7，12-19．",
    ],
)
def test_each_style_gives_the_title_the_author_and_the_year(text):
    assert any(key.startswith("dated:") for key in keys_of_reference(text) & (TIDES | CHOSEKI))


@pytest.mark.parametrize(
    "text",
    [
        "Young, Z. (2003). Tides of the northern estuaries. Port Review.",
        "Lee, A. (2003). Tides of the northern estuaries revisited. Port Review.",
        "Lee, A. (2003). Tides of the northern estuaries. Part II. Port Review.",
        "Lee, A. (2003). Ropes. In Tides of the northern estuaries. Quay Press.",
        "Lee, A. (2003). A reply to “Tides of the northern estuaries”. Port Review.",
        "綿貫千尋（2003）「渡船」『北部河口域における潮汐の観測』港出版．",
    ],
)
def test_another_work_shares_no_key(text):
    assert not keys_of_reference(text) & (TIDES | CHOSEKI)
