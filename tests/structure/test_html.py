import pytest

from tests.structure.documents import all_text, document, front, outline

P = "<p>The tide turns twice a day, and the ferry has to wait for it whenever the wind is west.</p>"


def page(body, head=""):
    return document(f"<html><head>{head}</head><body>{body}</body></html>", "a.html")


@pytest.mark.parametrize(
    "heading",
    [
        "<p><b>{}</b></p>",
        '<font size="+1">{}</font><br>',
        '<p><font color="#800000">{}</font></p>',
        "<center>{}</center>",
        '<div style="font-weight: 700">{}</div>',
        '<p class="midashi">{}</p>',
        '<table bgcolor="#ccccff"><tr><td><strong>{}</strong></table>',
    ],
)
def test_headings_that_are_only_a_look(heading):
    body = P + "".join(heading.format(name) + P for name in ("Spring tides", "West wind"))
    found = page(body, "<title>Guide</title><style>.midashi { font-size: 130% }</style>")
    assert outline(found) == ["Spring tides", "West wind"]


def test_size_ranks_headings_and_emphasis_is_none():
    large, small = "<p><font size=5><b>{}</b></font>", "<p><b>{}</b>"
    body = (
        f"<center><font size=7>Guide</font></center>{large.format('Sea')}{small.format('Tides')}{P}"
        f"<p><b>Never swim here.</b>{P}<p>It is <b>very</b> cold{large.format('Land')}{P}"
        "<table><tr><td><b>Port</b><td><b>Time</b><tr><td>North<td>9:00</table>"
    )
    found = page(body, "<title>Untitled Document</title>")
    assert found.title.value == "Guide"
    assert outline(found) == ["Sea", "  Tides", "Land"]


def test_an_article_among_its_furniture():
    found = page(
        '<header><h1><a href="/">Island Post</a></h1><nav><h2>Menu</h2><a href="/n">News</a>'
        "</nav></header>"
        '<div class="has-sidebar"><article><h1>Ferry to run at night</h1>'
        '<p class="byline">By <a rel="author" href="/ih">Ingrid Holm</a>, Staff Writer</p>'
        f'<time datetime="2021-03-04T09:00:00Z">4 March</time>{P}<h2>Fares<a class="headerlink" '
        f'href="#f">¶</a></h2>{P}'
        '<pre>1. not a heading</pre><section id="comments-on-fares"><h2>Comments on '
        f"fares</h2>{P}</section></article>"
        '<aside><h2>Most read</h2></aside><div id="comments"><h3>Bo Ito says</h3>'
        '<span class="author">Bo Ito</span></div></div><footer>© 2024 Island Post</footer>',
        "<title>Ferry to run at night | Island Post</title>",
    )
    assert front(found) == ("Ferry to run at night", ["Ingrid Holm"], "2021-03-04", [])
    assert outline(found) == ["Fares", "Comments on fares"]
    assert found.site_name == "Island Post"
    assert not any(word in all_text(found) for word in ("Menu", "Most read", "Bo Ito"))


@pytest.mark.parametrize(
    "title",
    ["Tides - Island Post", "Island Post | Tides", "Island Post: Tides", "Tides｜Island Post"],
)
def test_the_site_is_taken_off_the_title(title):
    head = f'<title>{title}</title><meta property="og:site_name" content="Island Post">'
    assert page(P, head).title.value == "Tides"


@pytest.mark.parametrize(
    ("byline", "creators"),
    [
        ("By Ingrid Holm and Tobias Wren", ["Ingrid Holm", "Tobias Wren"]),
        ("Posted on May 3, 2020 by skipper", ["skipper"]),
        ("著者：綿貫千尋", ["綿貫千尋"]),
        ("文● 綿貫千尋／編集部", ["綿貫千尋"]),
        ('<span class="author">[綿貫千尋，島新聞]</span>', ["綿貫千尋"]),
        ("Photo by Ann Lee", []),
    ],
)
def test_bylines(byline, creators):
    assert front(page(f"<h1>Tides</h1><p>{byline}</p>{P}"))[1] == creators


def test_metadata_serves_where_the_page_is_mute():
    head = (
        '<meta name="author" content="https://example.org/ih"><script type="application/ld+json">'
        '{"@graph": [{"@type": "Person", "@id": "#i", "name": "Ingrid Holm"}, {"@type": '
        '"NewsArticle",'
        ' "headline": "Tides", "author": {"@id": "#i"}, "datePublished": '
        '"2021-03-04T20:00:00Z"}]}</script>'
    )
    assert front(page(P, head)) == ("Tides", ["Ingrid Holm"], "2021-03-04", [])
    assert page(f"<h1>Tides</h1><p>2021年3月5日</p>{P}", head).date.value == "2021-03-05"


def test_lists_nest_and_hidden_text_is_not_read():
    found = page('<ul><li>Sea<ol><li>Tides</ol><li>Land</ul><p hidden>x<p style="display:none">y')
    assert outline(found) == ["[Sea]", "  [1. Tides]", "[Land]"]
    assert found.text == ""


def test_text_wrapped_in_pre_is_read_as_text():
    text = "Guide\n=====\n\n1. Tides\n\nThey turn.\n\n2. Wind\n\nIt blows.\n"
    assert outline(page(f"<pre>{text}</pre>")) == ["1. Tides", "2. Wind"]


@pytest.mark.parametrize("tag", ["<div>", "<span>", "<ul><li>", "<blockquote>"])
def test_deep_nesting_loses_nothing(tag):
    assert all_text(page(f"{tag}word " * 3000)).count("word") == 3000
