"""Keywords that a file states outside RDF, as the declared aspects of its record."""

import io
from email.message import EmailMessage

import docx
import pytest
from reportlab.pdfgen.canvas import Canvas

from ingest.content import Content
from ingest.readers.formats import recognise
from tests.support.hubs import BASE

PROSE = "The club flew its kites on the beach, and the wind held until the evening."


def keywords(name, body):
    content = Content(BASE + name, body.encode() if isinstance(body, str) else body, name=name)
    return [each.value for each in next(iter(recognise(content).read(content))).document.keywords]


def declared(hub, name):
    rows = hub.select(
        f"""SELECT ?label ?why {{ <{BASE}{name}> mh:aspect [ mh:basis "declared" ;
            mh:evidence ?why ; mh:keyword/skos:prefLabel ?label ] }}"""
    )
    return {row["label"].lower(): row["why"] for row in rows}


def pdf(*lines, keywords=""):
    canvas = Canvas(data := io.BytesIO())
    canvas.setKeywords(keywords)
    canvas.setCreator("Kite Writer")
    for number, line in enumerate(["Kite Day", PROSE, *lines]):
        canvas.drawString(72, 700 - 14 * number, line)
    canvas.save()
    return data.getvalue()


def mail(**headers):
    message = EmailMessage()
    for name, value in {"From": "Ann Lee <ann@example.org>", "Subject": "Day", **headers}.items():
        message[name.replace("_", "-")] = value
    message.set_content(PROSE)
    return message


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("a.txt", "Keywords: box kites, wind"),
        ("a.txt", "KEY WORDS. box kites; wind."),
        ("a.txt", "Index Terms—box kites, wind\nJEL codes: C14, C30"),
        ("a.txt", "Keywords   box kites · wind"),
        ("a.txt", "Keywords: box kites,\n   wind"),
        ("a.txt", "Keywords: box kites, wind\nThe day began early"),
        ("a.txt", "Tags: #box kites #wind"),
        ("a.txt", "【キーワード】box kites、wind"),
        ("a.txt", "キーワード　box kites　wind"),
        ("a.md", "**Keywords:** box kites, and wind"),
        ("a.md", "## Keywords\n\nbox kites, wind\n\n## Method"),
        ("a.md", "## Keywords\n\n- box kites\n- wind"),
        ("a.html", "<p>Tags: <a href=/b>box kites</a> <a href=/w>wind</a><p>"),
    ],
)
def test_printed_keywords(name, printed):
    assert keywords(name, f"Kite Day\n\n{printed}\n\n{PROSE}\n") == ["box kites", "wind"]


def test_a_keyword_that_is_wrapped_stays_whole():
    lines = "Keywords: box kites, sea breezes, lifting surfaces, tethered flight, line", "tension"
    assert keywords("a.pdf", pdf(*lines))[-1] == "line tension"
    assert keywords("a.txt", f"{PROSE}\n\n" + "\n".join(lines))[-1] == "line tension"


@pytest.mark.parametrize(
    "text",
    [
        "Keywords are words that the language keeps, such as if, else and while.",
        "Keywords in context, then and now",
        "Keyword-based search, ranking and more",
        "## Keywords\n\nThese words are reserved, and cannot be names.",
        "## Tags\n\nlatest, stable",
        "キーワードを入力し、検索します。",
        "```\nkeywords: one, two\n```",
        "> Keywords: one, two",
        "Keywords: keyword1, keyword2",
        "## One\n\nTags: a kite, wind\n\n## Two\n\nTags: sand, sea",
    ],
)
def test_what_only_looks_like_keywords(text):
    assert keywords("a.md", f"# Kite Day\n\n{PROSE}\n\n{text}\n") == []


@pytest.mark.parametrize(
    "left", ["Kite Writer", "doi:10.1000/1", "Class=PUBLIC", "Template", "DAFq1xYzAbC", "[Tags]"]
)
def test_what_a_program_left_in_the_properties(left):
    assert keywords("a.pdf", pdf(keywords=left)) == []


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"X_Gmail_Labels": "Inbox,Unread,Category Updates,Clubs/Kites"}, ["Clubs", "Kites"]),
        ({"X_Gmail_Labels": "受信トレイ,重要,カテゴリ: 新着,凧揚げ"}, ["凧揚げ"]),
        ({"X_Keywords": "$Forwarded NonJunk kites"}, ["kites"]),
        ({"X_Label": "box kites"}, ["box kites"]),
        ({"List_Id": "Talk of all that flies <kite-makers.lists.example.org>"}, ["kite-makers"]),
        ({"List_Id": "<users.lists.kites.example>"}, ["kites-users"]),
        ({"List_Post": "<mailto:kites@example.org>"}, ["kites"]),
        ({"List_Id": "<a3f9c2d41b.77120.bulk.example>"}, []),
    ],
)
def test_labels_and_lists(headers, expected):
    assert keywords("a.eml", bytes(mail(**headers))) == expected


def post(title, tag, heading="h1"):
    return (
        f"<article><{heading}>{title}</{heading}><p>{PROSE}"
        f'<footer><a rel="category tag" href="/t/{tag}">{tag}</a></footer></article>'
    )


def test_only_the_tags_of_a_pages_own_post():
    cloud = '<div class="tagcloud"><a rel="tag" href="/t/sand">sand</a></div>'
    page = post("Kite Day", "wind") + post("Other", "sea", "h3") + cloud
    assert keywords("a.html", f"<title>Kite Day</title>{page}") == ["wind"]
    posts = post("One", "wind", "h2") + post("Two", "sea", "h2")
    assert keywords("a.html", f"<title>Kite Blog</title><h1>Kite Blog</h1>{posts}") == []


def test_each_becomes_a_declared_aspect_with_its_evidence(hub):
    word = docx.Document()
    word.add_paragraph(PROSE)
    word.core_properties.keywords, word.core_properties.category = "sand; sea", "outings"
    word.save(saved := io.BytesIO())
    hub.ingest(
        {
            "a.pdf": pdf("Keywords: wind, bamboo", keywords="paper"),
            "a.docx": saved.getvalue(),
            "a.eml": bytes(mail(Keywords="string")),
        }
    )
    printed = "line 3: printed after “Keywords”"
    assert declared(hub, "a.pdf") == {
        "wind": printed,
        "bamboo": printed,
        "paper": "document properties",
    }
    assert declared(hub, "a.docx").keys() == {"sand", "sea", "outings"}
    assert declared(hub, "a.eml") == {"string": "Keywords header"}


def test_an_attachments_keywords_count_though_it_makes_no_statements(hub):
    message = mail()
    text = f"---\ntitle: Plans\ntags: [bamboo]\n---\n{PROSE}"
    message.add_attachment(text, subtype="markdown", filename="plans.md")
    hub.ingest({"a.eml": bytes(message)})
    assert declared(hub, "a.eml#plans.md") == {"bamboo": "front matter"}
    assert not hub.select("SELECT * { ?doc dcterms:subject ?subject }")
