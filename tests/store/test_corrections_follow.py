"""A correction is on its own work, or is listed as stranded; never on another work."""

import pytest

from hub import corrections
from hub.writer import Writer
from tests.harvest.sites import Site, harvest, page, redirect
from tests.support.hubs import BASE, TURTLE_PREFIXES
from tests.support.servers import serving

MARK = "Corrected Press"


def book(title, author="Ann Lee", more="", node="[]"):
    return f'{node} a schema:Book ; schema:name "{title}" ; schema:author "{author}" ; {more} .\n'


def correct(hub, *titles, publisher=MARK):
    with Writer(hub.folder) as writer:
        for title in titles:
            corrections.correct(writer, hub.card(title)["doc"], {"publisher": [publisher]})


def corrected(hub):
    found = hub.search(publisher=MARK)["documents"]
    return sorted((each["title"], *each["creators"]) for each in found)


def stranded(hub):
    return [row["doc"] for row in hub.saved("corrections") if row["stranded"] == "true"]


FIRST, ISBN = book("First"), 'schema:isbn "9780000000002" ;'
IN_2020 = 'schema:datePublished "2020" ;'


@pytest.mark.parametrize(
    ("before", "after", "title"),
    [
        (FIRST, book("Zero") + FIRST, "First"),
        (FIRST, book("First", more=ISBN), "First"),
        (book("First", more=ISBN), FIRST, "First"),
        (FIRST, book("First", "Bo Ito") + FIRST, "First"),
        (FIRST, book("First", "Bo Ito") + book("First", more=ISBN), "First"),
        (FIRST, book("First", node="<urn:first>"), "First"),
        (FIRST, book("First", more="schema:url <https://books.example/1> ;"), "First"),
        (FIRST, book("Frist") + book("Second"), "Frist"),
        (FIRST, book("First: A Life"), "First: A Life"),
        (book("First", more=IN_2020), book("First Steps", more=IN_2020), "First Steps"),
    ],
)
def test_a_blank_work_is_known_again(hub, before, after, title):
    hub.ingest({"a.ttl": before})
    correct(hub, "First")
    hub.ingest({"a.ttl": after})
    assert (corrected(hub), stranded(hub)) == ([(title, "Ann Lee")], [])


@pytest.mark.parametrize(
    ("title", "other"),
    [
        ("First", book("Second", more=IN_2020)),
        ("First", book("First", "Bo Ito", 'schema:datePublished "1999" ;')),
        ("First", book("First", more=ISBN) + book("First", more='schema:isbn "9780000000019" ;')),
        ("Tides 1", book("Tides 2", more=IN_2020)),
        ("Tides", book("Tides II", more=IN_2020)),
        ("Birds of the North", book("Birds of the South", more=IN_2020)),
        ("海の本 上", book("海の本 下", more=IN_2020)),
    ],
)
def test_another_work_does_not_get_it_and_it_comes_back(hub, title, other):
    hub.ingest({"a.ttl": book(title, more=IN_2020)})
    correct(hub, title)
    hub.ingest({"a.ttl": other})
    assert (corrected(hub), len(stranded(hub))) == ([], 1)
    hub.ingest({"a.ttl": other + book(title, more=IN_2020 + 'schema:identifier "x-1" ;')})
    assert (corrected(hub), stranded(hub)) == ([(title, "Ann Lee")], [])


def test_a_namesake_that_stays_does_not_inherit(hub):
    bare = '[] a schema:Book ; schema:name "First" .'
    hub.ingest({"a.ttl": FIRST})
    correct(hub, "First")
    hub.ingest({"a.ttl": FIRST + bare})
    hub.ingest({"a.ttl": bare})
    assert (corrected(hub), len(stranded(hub))) == ([], 1)


def test_a_post_to_its_graph(hub):
    with serving(hub.path) as server:
        server.put("urn:g", TURTLE_PREFIXES + FIRST)
        correct(hub, "First")
        server.put("urn:g", TURTLE_PREFIXES + book("First", "Bo Ito"), "POST")
        assert corrected(hub) == [("First", "Ann Lee")]
        server.put("urn:g", "")
        assert "Stranded corrections" in server.client.get("/sources").text
        assert "stranded" in server.log


MBOX = """From a@example.org Mon Jan  1 00:00:00 2024
From: Ann Lee <a@example.org>
Subject: Letter
Message-ID: <1@example.org>
Content-Type: multipart/mixed; boundary=b

--b

Hello.
--b
Content-Type: text/html
Content-Disposition: attachment; filename="x.html"

<title>Enclosure</title><p>Words.
--b--
"""


@pytest.mark.parametrize("steps", [[["--prune"]], [[]], [[], ["--prune"]]])
def test_a_new_base_takes_along_parts_fragments_and_blank_nodes(hub, steps):
    works = FIRST + book("Fragment", node="<#f>") + book("Relative", node="<r>")
    hub.write({"a.html": page("Page"), "b.ttl": works, "c.mbox": MBOX})
    hub.command("ingest", hub.files)
    titles = ["Enclosure", "First", "Fragment", "Letter", "Page", "Relative"]
    correct(hub, *titles)
    for options in steps:
        assert "stranded" not in hub.command("ingest", hub.files, "--base", BASE, *options).stderr
    assert [title for title, *_ in corrected(hub)] == titles
    assert not any(row["doc"].startswith("file:") for row in hub.saved("corrections"))


def test_two_files_swap_their_urls(hub):
    hub.ingest({"a.html": page("A"), "b.html": page("B")})
    correct(hub, "A")
    correct(hub, "B", publisher="Other")
    with Writer(hub.folder) as writer:
        writer.moved(f"{BASE}a.html", f"{BASE}b.html")
        writer.moved(f"{BASE}b.html", f"{BASE}a.html")
    assert [hub.card(title)["publisher"] for title in "AB"] == ["Other", MARK]


def test_a_stranded_correction_is_told_of_and_can_be_undone(hub):
    (file,) = hub.write({"a.html": page("A")})
    hub.command("ingest", file)
    correct(hub, "A")
    assert "stranded" in hub.command("remove", file).stderr
    assert hub.json_lines("status", "--format", "json")[0]["stranded"] == 1
    hub.command("correct", file, "--undo")
    assert hub.saved("corrections") == []


@pytest.fixture
def site(hub, readers):
    site = Site({"/": page("Home", "a.html", "b.html"), "/a.html": page("A"), "/b.html": page("B")})
    harvest(hub, readers, site.url)
    correct(hub, "B")
    yield site
    site.stop()


def test_it_follows_a_redirect_and_outlasts_it(hub, readers, site):
    site.routes |= {"/b.html": redirect("/c.html"), "/c.html": page("B, moved")}
    harvest(hub, readers, site.url)
    site.routes |= {"/": page("Home", "c.html"), "/c.html": page("B, edited")}
    harvest(hub, readers, site.url)
    assert (corrected(hub), stranded(hub)) == ([("B, edited",)], [])


@pytest.mark.parametrize("target", ["/", "/a.html"])
def test_it_does_not_follow_a_redirect_to_another_page(hub, readers, site, target):
    site.routes["/b.html"] = redirect(target)
    harvest(hub, readers, site.url)
    assert (corrected(hub), stranded(hub)) == ([], [f"{site.url}/b.html"])


@pytest.mark.parametrize(
    ("name", "fragment", "work"),
    [
        ("a.html", "", page),
        ("a.md", "", "# {}\n\nWords.".format),
        ("a.ttl", "", lambda title: book(title, node="<>")),
        ("a.ttl", "#it", lambda title: book(title, node="<#it>")),
    ],
)
def test_another_work_at_a_removed_files_url_does_not_get_it(hub, name, fragment, work):
    hub.ingest({name: work("Kites")})
    correct(hub, "Kites")
    hub.remove(name)
    assert stranded(hub) == [BASE + name + fragment]
    hub.ingest({name: work("Gliders")})
    assert (corrected(hub), len(stranded(hub))) == ([], 1)
    hub.remove(name)
    hub.ingest({name: work("Kites") + "\n\n"})
    assert ([title for title, *_ in corrected(hub)], stranded(hub)) == (["Kites"], [])


def test_one_that_waits_for_its_url_is_undone_by_its_listed_name(hub):
    hub.ingest({"a.html": page("Kites")})
    correct(hub, "Kites")
    hub.remove("a.html")
    hub.ingest({"a.html": page("Gliders")})
    hub.command("correct", *stranded(hub), "--undo")
    assert hub.saved("corrections") == []


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("going", ["index.html", "index.htm"])
def test_each_index_page_keeps_its_own(hub, order, going):
    titles = {"index.html": "Kites", "index.htm": "Gliders"}

    def publishers():
        return {each["title"]: each["publisher"] for each in hub.search()["documents"]}

    for name in list(titles)[::order]:
        hub.ingest({name: page(titles[name])})
        correct(hub, titles[name], publisher=f"{titles[name]} Press")
    both = {title: f"{title} Press" for title in titles.values()}
    assert publishers() == both
    hub.remove(going)
    assert publishers() == {title: both[title] for title in both if title != titles[going]}
    assert len(stranded(hub)) == 1
    hub.ingest({going: page(titles[going])})
    assert (publishers(), stranded(hub)) == (both, [])
    hub.ingest_path("", base="https://new.example/", prune=True)
    assert (publishers(), stranded(hub)) == (both, [])


@pytest.mark.parametrize(
    ("status", "target", "title", "titles", "place"),
    [
        (301, "/c.html", "B", ["B"], "/c.html"),
        (308, "/c.html", "B, moved", ["B", "B, moved"], "/c.html"),
        (302, "/c.html", "B", ["B", "B"], "/old/b.html"),
        (301, "/old/", "Sorry", ["B", "Sorry"], "/old/b.html"),
    ],
)
def test_ingest_of_a_url_follows_a_permanent_redirect(
    hub, monkeypatch, status, target, title, titles, place
):
    monkeypatch.setenv("no_proxy", "*")
    with Site({"/old/b.html": page("B"), target: page(title)}) as site:
        hub.fetch(url := f"{site.url}/old/b.html")
        correct(hub, "B")
        site.routes["/old/b.html"] = redirect(target, status)
        for _ in range(2):
            hub.fetch(url)
            (found,) = hub.search(publisher=MARK)["documents"]
            assert (hub.titles(), found["doc"], stranded(hub)) == (titles, site.url + place, [])
        site.shutdown()


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"a.html": page("Fresh"), "old.html": page("A")}, "old.html"),
        ({"0.html": page("A"), "a.html": page("Fresh")}, "0.html"),
        ({"a.html": page("B"), "b.html": page("A")}, "b.html"),
        ({"a.html": page("A") + "Edited.", "copy.html": page("A")}, "a.html"),
    ],
)
def test_it_follows_a_file_whose_name_another_has_taken(hub, files, place):
    hub.ingest({"a.html": page("A"), "b.html": page("B")})
    correct(hub, "A")
    hub.ingest(files)
    assert [row["doc"] for row in hub.saved("corrections")] == [BASE + place]
