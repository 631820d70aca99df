"""Raised, struck, hidden and broken runs give the same result in every format."""

import io
from decimal import Decimal

import docx
import pytest
from reportlab.platypus import Paragraph, Table

from ingest.tables.facts import facts_of
from tests.pdf.making import BODY, drawn, prose, typeset
from tests.structure.documents import all_text, document, front, outline, readings

TEXT = "The tide turns twice a day, and the ferry has to wait for it whenever the wind is west."
ROWS = [["Boat", "Price"], ["Skiff", "310"], ["Yawl", None], ["Ketch", "980"]]
FONT = {"sup": "superscript", "sub": "subscript", "strike": "strike", "hidden": "hidden"}


def markup(runs):
    """A run is a text, or a tag with its text."""
    tagged = (run if isinstance(run, str) else "<{0}>{1}</{0}>".format(*run) for run in runs)
    return "".join(tagged).replace("\n", "<br/>")


def as_html(cell, head=""):
    rows = ("<tr>" + "".join(f"<td>{text or cell}" for text in row) for row in ROWS)
    return f"{head}<h2>Boats</h2><table>{''.join(rows)}</table>", "a.html"


def as_markdown(runs):
    cell = markup(runs).replace("<strike>", "~~").replace("</strike>", "~~")
    rows = [f"| {name} | {price or cell} |" for name, price in ROWS]
    return "\n".join([rows[0], "|---|---|", *rows[1:]]), "a.md"


def add_runs(paragraph, runs):
    for run in runs:
        font = paragraph.add_run(run if isinstance(run, str) else run[1]).font
        if not isinstance(run, str):
            setattr(font, FONT[run[0]], True)


def saved(word):
    word.save(file := io.BytesIO())
    return file.getvalue(), "a.docx"


def as_word(runs):
    word = docx.Document()
    for row, texts in zip(word.add_table(len(ROWS), 2).rows, ROWS, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            add_runs(cell.paragraphs[0], [text] if text else runs)
    return saved(word)


def as_pdf(runs):
    rows = [[Paragraph(text or markup(runs), BODY) for text in row] for row in ROWS]
    grid = Table(rows, colWidths=120, style=[("GRID", (0, 0), (-1, -1), 0.5, "black")])
    return typeset([prose(), grid]), "a.pdf"


def price_of_the_yawl(body, name):
    (table,) = readings(body, name)[0].tables
    (fact,) = (fact for fact in facts_of(table) if str(fact.item) == "Yawl")
    return fact.value, fact.quantity and fact.quantity.number


@pytest.mark.parametrize("save", [lambda r: as_html(markup(r)), as_markdown, as_word, as_pdf])
@pytest.mark.parametrize(
    ("runs", "value", "number"),
    [
        (["120\n135"], "120\n135", None),
        (["120\nkg"], "120 kg", 120),
        (["120 135"], "120 135", 120135),
        ([("strike", "500"), " 412"], "412", 412),
        ([("strike", "500"), "\n412"], "412", 412),
        ([("strike", "500")], "~~500~~", None),
        (["412", ("sup", "1")], "412¹", None),
        (["412", ("sup", "a")], "412ᵃ", None),
        (["10", ("sup", "-3")], "10⁻³", None),
        (["101", ("sub", "2")], "101₂", None),
        ([("sup", "1"), "412"], "¹412", None),
        (["12 m", ("sup", "2")], "12 m²", 12),
        (["4", ("sup", "th")], "4th", None),
    ],
)
def test_a_cell(save, runs, value, number):
    assert price_of_the_yawl(*save(runs)) == (value, number and Decimal(number))


@pytest.mark.parametrize(
    ("css", "attributes"),
    [
        ("", "hidden"),
        ("", "style='visibility: hidden'"),
        ("", "style='font-size:0'"),
        ("", "class=sortkey"),
        ("", "class='a sr-only'"),
        (".k { display: none }", "class=k"),
        ("table td > span.k, .z { DISPLAY: none !important }", "class=k"),
        ("@media screen { #k { position: absolute; left: -9999px } }", "id=k"),
        ("[data-key] { display: none }", "data-key"),
        (".was { text-decoration: red line-through }", "class=was"),
    ],
)
def test_a_run_that_does_not_stand(css, attributes):
    page = as_html(f"<span {attributes}>500</span>412", f"<style>{css}</style>")
    assert price_of_the_yawl(*page) == ("412", 412)
    assert "500412" not in all_text(document(*page))


@pytest.mark.parametrize(
    ("css", "classes"),
    [
        ("@media print { .a { color: red } .k { display: none } }", "k"),
        (".k { display: none } .k.open { display: inline }", "k open"),
        (".k { display: none } @media (min-width: 9em) { .k { display: inline } }", "k"),
        ("nav .k, .k:hover, .k::after, .k:unheard-of { display: none }", "k"),
        ("", "d-none d-md-inline"),
        ("", "overflow-hidden"),
    ],
)
def test_a_run_that_only_seems_hidden(css, classes):
    page = as_html(f"<span class='{classes}'>412</span>", f"<style>{css}</style>")
    assert price_of_the_yawl(*page) == ("412", 412)


def test_hidden_in_word():
    assert price_of_the_yawl(*as_word([("hidden", "500"), "412"])) == ("412", 412)


def test_a_closed_tab_and_small_print_are_text():
    page = f"<style>.tab {{display:none}}</style><div class=tab>{TEXT}</div><sub>Since 2019</sub>"
    assert document(page, "a.html").text.split("\n\n") == [TEXT, "Since 2019"]


def report_in(kind, lines):
    if kind == "docx":
        word = docx.Document()
        word.add_heading("Ferry Guide", 0)
        for runs in [*lines, [TEXT]]:
            add_runs(word.add_paragraph(), runs)
        return document(*saved(word))
    texts = [*map(markup, lines), TEXT]
    if kind == "pdf":
        story = [Paragraph(text, BODY) for text in ["<b>Ferry Guide</b>", *texts]]
        return document(typeset([*story, prose(3)]), "a.pdf")
    return document("<h1>Ferry Guide</h1>\n\n" + "".join(f"<p>{t}</p>" for t in texts), f"a.{kind}")


@pytest.mark.parametrize("kind", ["html", "md", "docx", "pdf"])
@pytest.mark.parametrize("joint", [" ", "\n"])
def test_names_and_dates_are_those_that_stand(kind, joint):
    byline = ["By Ann Lee", ("sup", "1,2"), " and Tom Miller", ("sup", "b")]
    found = report_in(
        kind, [byline, [("strike", "3 May 2019"), f"{joint}10 June 2020", ("sup", "4")]]
    )
    assert front(found)[1:3] == (["Ann Lee", "Tom Miller"], "2020-06-10")
    assert "~~3 May 2019~~" in all_text(found)


def test_a_struck_item_keeps_its_place():
    found = document("1. ~~Pay~~\n2. Wait ~~long~~ here\n", "a.md")
    assert outline(found) == ["[1. ~~Pay~~]", "[2. Wait ~~long~~ here]"]


def test_a_struck_time_element_is_no_date():
    page = "<h1>Fair</h1><p><del><time datetime=2019-05-03>3 May</time></del> 10 June 2020"
    assert front(document(page, "a.html"))[2] == "2020-06-10"


def test_a_soft_hyphen_at_the_end_of_a_line():
    assert document("It was a long recon\xad\nstruction of it.").text.split()[4] == "reconstruction"


@pytest.mark.parametrize(
    ("before", "accent", "letter", "after", "word"),
    [
        ("Poincar", "´", "e", "", "Poincaré"),
        ("G", "¨", "o", "del", "Gödel"),
        ("", "´", "E", "cole", "École"),
        ("Fran", "¸", "c", "ois", "François"),
    ],
)
@pytest.mark.parametrize("accent_first", [True, False])
def test_overprinted_accents(before, accent, letter, after, word, accent_first):
    def page(canvas):
        def width(text):
            return canvas.stringWidth(text, "Times-Roman", 10)

        canvas.setFont("Times-Roman", 10)
        x = 60 + width(f"As {before}")
        over = (x + (width(letter) - width(accent)) / 2, 702.3 if letter.isupper() else 700, accent)
        pair = [over, (x, 700, letter)][:: 1 if accent_first else -1]
        for each in [(60, 700, f"As {before}"), *pair, (x + width(letter), 700, f"{after} don´t")]:
            canvas.drawString(*each)

    assert document(drawn(page), "a.pdf").text == f"As {word} don´t"


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("dunlin<sup>12</sup> fell", "dunlin"),
        ("dunlin<sup>a</sup> fell", "dunlin"),
        ("dunlin¹² fell", "dunlin"),
        ("about 10<sup>3</sup> birds", "10³"),
        ("5 km<sup>2</sup> of CO<sub>2</sub>", "km2 co2"),
        ("the <s>old</s>new pier", "old new"),
        ("re&shy;con&shy;struction", "reconstruction"),
        ("reconstruction", "recon\xadstruction"),
        ("⻑崎と神⼾", "長崎 神戸"),
        ("長崎", "⻑崎"),
        ("葛\U000e0100飾区", "葛飾"),
        ("葛飾区", "葛\U000e0100飾"),
    ],
)
def test_search(hub, text, query):
    hub.ingest({"a.html": f"<meta charset=utf-8><h1>Notes</h1><p>{text}"})
    (hit,) = hub.search(query)["documents"]
    assert hit["snippet"]["marks"]
    assert not hub.search("103")["documents"]


def test_the_letters_after_a_large_initial_are_not_raised():
    def page(canvas):
        canvas.setFont("Times-Roman", 30)
        canvas.drawString(60, 688, "T")
        canvas.setFont("Times-Roman", 10)
        canvas.drawString(78.5, 700, "he tide turns twice a day.")

    assert document(drawn(page), "a.pdf").text.startswith("The tide")


@pytest.mark.parametrize(
    ("scope", "marked"),
    [
        ("itemscope itemtype=https://schema.org/Article", "itemprop"),
        ("vocab=https://schema.org/ typeof=Article", "property"),
    ],
)
def test_marked_up_values_leave_out_what_is_struck(hub, scope, marked):
    hub.ingest(
        {
            "a.html": f"""<style>h1 .was {{ text-decoration: line-through }}</style><div {scope}>
            <h1 {marked}=headline><span class=was>Winter <s>tides</s></span> Summer tides</h1>
            <p {marked}=author><s>Bo Ito</s> Ann Lee</p>
            <del><time {marked}=datePublished datetime=2019-01-02>then</time></del>
            <time {marked}=datePublished datetime=2021-03-04>now</time></div>"""
        }
    )
    card = hub.card("Summer tides")
    assert (card["creators"], card["date"]) == (["Ann Lee"], "2021-03-04")
