import pytest

from ingest.aspects.links import Entry
from ingest.aspects.weighing import opinions_of
from tests.aspects.lists import PAGE, a, entries, filed, link_page, links_of, markdown, ul, url

PROSE = "<p>" + "The garden was laid out in the spring, and has been tended ever since. " * 8
OWLS, DUCKS = ("barn", "tawny"), ("teal", "eider")


def lines(names):
    return "<br>".join(map(a, names))


MARKUP = {
    "headings": f"<h2>Owls</h2>{ul(*OWLS)}<h2>Ducks</h2>{ul(*DUCKS)}",
    "bold": f"<p><b>Owls</b>{ul(*OWLS)}<p><b>Ducks</b>{ul(*DUCKS)}",
    "font": f"<font size=5>Owls</font><br>{lines(OWLS)}"
    f"<p><font size=5>Ducks</font><br>{lines(DUCKS)}",
    "before a break": f"<p>Owls<br>{lines(OWLS)}<p>Ducks<br>{lines(DUCKS)}",
    "classes": f"<div class=cat-title>Owls</div>{lines(OWLS)}"
    f"<div class=cat-title>Ducks</div>{lines(DUCKS)}",
    "parent items": f"<ul><li>Owls{ul(*OWLS)}<li>Ducks{ul(*DUCKS)}</ul>",
    "terms": f"<dl><dt>Owls<dd>{a('barn')}<dd>{a('tawny')}<dt>Ducks<dd>{a('teal')}<dd>{a('eider')}",
    "details": f"<details><summary>Owls</summary>{ul(*OWLS)}</details>"
    f"<details><summary>Ducks</summary>{ul(*DUCKS)}</details>",
    "one-cell tables": f"<table><tr><td bgcolor=red><b>Owls</b></table>{ul(*OWLS)}"
    f"<table><tr><td bgcolor=red><b>Ducks</b></table>{ul(*DUCKS)}",
    "column heads": f"<table><tr><td>Owls<td>Ducks<tr><td>{lines(OWLS)}<td>{lines(DUCKS)}</table>",
    "column names": f"<table><tr><th>Owls<th>Ducks<tr><td>{lines(OWLS)}<td>{lines(DUCKS)}</table>",
    "a link a cell": f"<table><tr><th>Owls<th>Ducks<tr><td>{a('barn')}<td>{a('teal')}"
    f"<tr><td>{a('tawny')}<td>{a('eider')}</table>",
    "row heads": f"<table><tr><td>Owls<td>{lines(OWLS)}<tr><td>Ducks<td>{lines(DUCKS)}</table>",
    "spanning rows": f"<table><tr><th colspan=2>Owls<tr><td>{a('barn')}<td>Pale."
    f"<tr><td>{a('tawny')}<td>Brown.<tr><th colspan=2>Ducks<tr><td>{a('teal')}<td>Small."
    f"<tr><td>{a('eider')}<td>Soft.</table>",
    "spanning columns": f"<table><tr><td rowspan=2>Owls<td>{a('barn')}<tr><td>{a('tawny')}"
    f"<tr><td rowspan=2>Ducks<td>{a('teal')}<tr><td>{a('eider')}</table>",
    "run in": f"<p><b>Owls:</b> {a('barn')}, {a('tawny')}<p>Ducks: {a('teal')} | {a('eider')}",
    "images": f"<h2><img alt=Owls></h2>{ul(*OWLS)}<h2><img alt=Ducks></h2>{ul(*DUCKS)}",
}  # fmt: skip


@pytest.mark.parametrize("kind", MARKUP)
def test_headings_in_old_and_new_markup(kind):
    expected = {name: ["Owls"] for name in OWLS} | {name: ["Ducks"] for name in DUCKS}
    assert filed(link_page(MARKUP[kind])) == expected


def test_a_chain_holds_headings_and_parent_items_nearest_first():
    links = links_of(
        f"# Awesome Birds\n## Contents\n- [Water](#water)\n## Water\n*Birds that swim.*\n"
        f"### Ducks [↑](#contents)\n- Diving\n  - [Eider]({url('eider')})\n"
        f"- [Teal]({url('teal')})\n## Land\n- [Lark]({url('lark')})\n",
        "birds.md",
    )
    assert filed(links) == {
        "eider": ["Diving", "Ducks", "Water"],
        "teal": ["Ducks", "Water"],
        "lark": ["Land"],
    }


def test_a_heading_ends_with_the_fold_that_it_is_in():
    page = f"<details><summary>Owls</summary><h3>White</h3>{ul('barn')}</details>{ul('teal')}"
    assert filed(link_page(page)) == {"barn": ["White", "Owls"], "teal": []}


def test_a_description_is_no_heading_of_the_next_link():
    page = f"<h2>Owls</h2><p>{a('barn')}<br>Pale and quiet<br>{a('tawny')}<br>{a('snowy')}"
    assert set(map(tuple, filed(link_page(page)).values())) == {("Owls",)}


def test_column_names_are_no_headings_and_later_cells_no_entries():
    rows = "".join(f"<tr><td>{a(n)}<td>Hunts at night.<td>{a('trust')}" for n in OWLS)
    links = link_page(f"<h2>Owls</h2><table><tr><th>Name<th>Notes<th>Keeper{rows}</table>")
    assert filed(links) == {"barn": ["Owls"], "tawny": ["Owls"]}
    assert entries(links)[0].description == "Hunts at night."


def test_a_category_column_files_its_rows():
    rows = f"<tr><td>Owls<td>{a('barn')}<tr><td>Ducks<td>{a('teal')}"
    links = link_page(f"<h2>Birds</h2><table><tr><th>Category<th>Name{rows}</table>")
    assert filed(links) == {"barn": ["Owls", "Birds"], "teal": ["Ducks", "Birds"]}


def test_the_letters_of_an_index_classify_nothing():
    page = "".join(f"<h2>{letter}</h2>{ul(letter.lower() * 3)}" for letter in "ABCDER")
    assert filed(link_page(page))["ccc"] == []


def test_navigation_footers_and_the_lists_own_site_are_left_out():
    links = link_page(
        f"<nav>{ul('menu')}</nav><h2>Owls</h2>{ul('barn', 'tawny', 'blog.lists')}"
        f"<ul><li><a href=/mine>Mine</a></ul><h2>Sponsors</h2>{ul('bank')}"
        f"<p>© 2003 {a('host')}<footer>{a('theme')}</footer>"
    )
    assert list(filed(links)) == ["barn", "tawny"]
    assert not {url("menu"), url("host"), url("theme")} & {link.url for link in links.links}


def test_on_a_code_host_a_site_is_an_owner():
    targets = ["github.com/ann/other", "ann.github.io/", "github.com/bo/x", "bo.github.io/y"]
    text = "# Awesome\n" + "".join(f"- [Name](https://{target})\n" for target in targets)
    links = links_of(text, "README.md", "https://github.com/Ann/list")
    assert [entry.url[8:] for entry in entries(links)] == targets[2:]


@pytest.mark.parametrize(
    "entry",
    [
        f"<ul><li>{a('barn')} - Often taken for {a('other')}.</ul>",
        f"<ul><li>{a('barn')}<p>{a('other')} is its nearest relative in these woods.</ul>",
        f"<ul><li>{a('barn')} ({a('other', 'Demo')})<ul><li>{a('other', 'PDF')}</ul></ul>",
        f"<dl><dt>{a('barn')}<dd>{a('other')} is its nearest relative in these woods.</dl>",
        f"<p>{a('barn')}<p>These were all counted by {a('other')} in the last ten winters.",
        f"<ul><li>{a('barn')} <a href='{url('other')}'><img alt='build status'></a></ul>",
    ],
)
def test_a_link_in_a_description_is_reported_but_not_filed(entry):
    links = link_page(f"<h2>Owls</h2>{ul('tawny')}{entry}")
    assert list(filed(links)) == ["tawny", "barn"]
    assert url("other") in {link.url for link in links.links}


@pytest.mark.parametrize(
    "entry",
    [
        f"<ul><li>{a('barn', 'Barn Owl')} — Pale and quiet.</ul>",
        f"<dl><dt>{a('barn', 'Barn Owl')}<dd>Pale and quiet.</dl>",
        f"<p>{a('barn', 'Barn Owl')}<br>Pale and quiet.",
        f"<ul><li>Barn Owl - Pale and quiet. [{a('barn', 'link')}]</ul>",
        f"<ul><li>Barn Owl: {url('barn')} Pale and quiet.</ul>",
        f"<h3>{a('barn', 'Barn Owl')}</h3><p>Pale and quiet.",
        f"<h3>Barn Owl</h3><p>Pale and quiet.<p>{a('barn', 'Website')}",
        f"<table><tr><td>{a('barn', '<img>')}<td>Barn Owl<td>Pale and quiet.</table>",
        f"<p>{a('barn', '<img alt=logo>')}<br>{a('barn', 'Barn Owl')}<br>Pale and quiet.",
    ],
)
def test_an_entry_has_its_name_and_description(entry):
    links = link_page(f"<h2>Owls</h2>{ul('tawny')}{entry}")
    assert entries(links)[1:] == [Entry(url("barn"), "Barn Owl", "Pale and quiet.")]
    assert filed(links)["barn"] == ["Owls"]


def test_an_entrys_source_code_is_filed_with_it():
    page = f"<ul><li>{a('barn')} - Counts owls. ({a('demo', 'Demo')}, {a('git', 'Source Code')})"
    found = entries(link_page(f"<h2>Owls</h2>{ul('tawny')}{page}"))
    assert found[1:] == [Entry(url(name), "Barn", "Counts owls.") for name in ("barn", "git")]


def test_a_heading_over_bare_addresses_stays_a_heading():
    links = link_page(f"<h2>Owls</h2><p>{url('barn')}<h2>Ducks</h2>{ul(*DUCKS)}")
    assert filed(links)["barn"] == ["Owls"]


def test_a_side_links_word_is_the_name_of_its_own_site():
    links = link_page(f"<h2>Video</h2>{ul('youtube', 'films')}")
    assert [entry.name for entry in entries(links)] == ["Youtube", "Films"]


def test_a_heading_of_housekeeping_may_be_a_real_topic():
    described = "".join(f"<li>{a(name)} - Lends to farmers." for name in ("one", "two", "three"))
    links = link_page(f"<h2>Credit</h2><ul>{described}</ul><h2>License</h2>{ul('commons')}")
    assert list(filed(links)) == ["one", "two", "three"]


def test_a_part_of_a_page_may_be_a_collection():
    links = links_of(
        f"<h1>Our Garden</h1><h2>History</h2>{PROSE * 4} We thank {a('donor')} for the pond."
        f"<h2>Further reading</h2>{ul('roses', 'ferns')}<h2>Visits</h2>{PROSE * 2}{ul('bus')}"
    )
    assert not links.is_collection
    assert filed(links) == {"roses": ["Further reading"], "ferns": ["Further reading"]}


def test_a_list_of_publications_is_no_collection():
    items = "".join(
        f"<li>Lee, A. <a href='https://doi.example/{n}'>On Owls {n}</a>" for n in range(9)
    )
    links = links_of(f"<h1>Publications</h1><ol>{items}</ol>")
    assert (links.is_collection, links.sections, len(links.links)) == (False, (), 9)


def test_a_list_needs_no_telling_title():
    assert links_of(markdown("Birds", {"Owls": "a1 b1 c1", "Ducks": "d1 e1"}), "b.md").is_collection


def test_the_sites_name_is_not_the_lists_title():
    page = f"<title>Lee Lab » Links</title><h1>Lee Lab</h1><h2>Links</h2>{ul(*OWLS)}"
    assert links_of(page).title == "Links"
    plea = f"**Please star this work**\n\n## Owls\n- [Barn]({url('barn')})"
    assert links_of(plea, "a.md", "https://github.com/ann/awesome-owls").title == "awesome-owls"


BOOKMARKS = f"""<!DOCTYPE NETSCAPE-Bookmark-file-1>
<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">
<TITLE>Bookmarks</TITLE><H1>Bookmarks Menu</H1>
<DL><p>
  <DT><H3 PERSONAL_TOOLBAR_FOLDER="true">Lesezeichenleiste</H3>
  <DL><p>
    <DT><H3>Birds</H3>
    <DD>Notes on the folder
    <DL><p>
      <DT><H3>フクロウ</H3>
      <DL><p>
        <DT><A HREF="{url("barn")}#top">Barn &amp; Field</A>
        <DD>Pale and quiet.
      </DL><p>
      <DT><H3>Empty</H3><DL><p></DL><p>
      <DT><A HREF="{url("lark")}" TAGS="song,fields">Lark</A>
      <DT><A HREF="javascript:void(0)">A bookmarklet</A>
    </DL><p>
    <DT><A HREF="{url("loose")}">Loose</A>
  </DL><p>
  <DT><H3>Other Bookmarks</H3><DL><p><DT><A HREF="{url("other")}">Other</A></DL><p>
</DL>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_browsers_bookmarks(encoding):
    links = links_of(BOOKMARKS.replace("\n", "\r\n").encode(encoding), at="file:///bookmarks.html")
    assert links.is_collection
    assert filed(links) == {
        "barn": ["フクロウ", "Birds"],
        "lark": ["fields, song", "Birds"],
        "loose": [],
        "other": [],
    }
    assert entries(links)[0] == Entry(url("barn"), "Barn & Field", "Pale and quiet.")


def test_deep_nesting_gives_short_chains():
    links = link_page("<ul><li>Level" * 30 + ul(*OWLS))
    assert len(filed(links)["barn"]) == 8


@pytest.mark.parametrize(
    "stated", ['<link rel=canonical href="{}">', '<meta property="og:url" content="{}">']
)
def test_a_saved_page_knows_its_own_site(stated):
    topics = "".join(f'<li><a href="{url("paper")}topic/{name}">{name}</a>' for name in OWLS)
    body = f"<h1>Owls</h1>{PROSE}<h2>Related</h2><ul>{topics}<li>{a('teal')}<li>{a('eider')}</ul>"
    links = links_of(stated.format(url("paper") + "owls") + body, at="file:///saved/owls.html")
    assert list(filed(links)) == ["teal", "eider"]


@pytest.mark.parametrize(
    ("title", "keywords"),
    [
        ("Barn owls", {"barn owls", "owls"}),
        ("Wet spring leaves barn owls short of voles", set()),
        ("雨の多い春に、森のフクロウは餌が足りなくなっている", set()),
    ],
)
def test_a_headline_says_nothing_of_the_links_below_an_article(title, keywords):
    links = links_of(f"<h1>{title}</h1>{PROSE * 4}<h2>See also</h2>{ul(*OWLS)}")
    (opinion,) = opinions_of(PAGE, links)
    assert set(opinion.keywords) == keywords


def test_a_plea_to_follow_the_site_files_nothing():
    links = link_page(f"<h2>Owls</h2>{ul(*OWLS)}<h2>Follow us on the web</h2>{ul(*DUCKS)}")
    assert tuple(filed(links)) == OWLS
