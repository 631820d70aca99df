import pytest

from ingest.errors import Unreadable
from tests.structure.documents import all_text, document, front, outline, readings
from tests.support.containers import epub_of, zip_of
from tests.support.hubs import BASE

CHAPTERS = {
    "b.xhtml": "<h1>Shells</h1><p>They are coiled.</p><aside><p>Mostly to the right.</p></aside>",
    "a 1.xhtml": "<h1>Feet</h1><p><a id='p1'/>Snails have one.</p>",
}
TITLE = "<dc:title>On Snails</dc:title>"


def locked(path):
    return {"META-INF/encryption.xml": f'<encryption><CipherReference URI="{path}"/></encryption>'}


def test_the_package_gives_the_record(hub):
    metadata = """<dc:title id="s">A Primer</dc:title><dc:title id="t">On Snails</dc:title>
        <meta refines="#t" property="title-type">main</meta>
        <dc:creator>Ann Lee &lt;ann@example.org&gt;</dc:creator>
        <dc:creator opf:role="ill">Tom Hill</dc:creator>
        <dc:creator id="c">Mary Stone</dc:creator><meta refines="#c" property="role">trl</meta>
        <dc:date opf:event="conversion">2020-01-01</dc:date><dc:date>2011-03-04</dc:date>
        <dc:publisher>Garden Press</dc:publisher>"""
    hub.ingest({"a.epub": epub_of(CHAPTERS, metadata)})
    card = hub.card("On Snails")
    assert (card["creators"], card["date"]) == (["Ann Lee"], "2011-03-04")
    assert hub.record(f"{BASE}a.epub")["publisher"] == ["Garden Press"]
    assert card["type"] == "book"


def test_the_spine_gives_the_text_in_its_order():
    book = document(epub_of(CHAPTERS, TITLE, spine=[1, 0]), "a.epub")
    assert outline(book) == ["Feet", "Shells"]
    assert "Snails have one." in all_text(book)
    assert "Mostly to the right." in all_text(book)


@pytest.mark.parametrize(
    "contents",
    [
        """<ncx><navPoint><content src="b.xhtml"/><navPoint><content src="a%201.xhtml"/></navPoint>
        </navPoint><navPoint><navLabel><text>Food</text></navLabel><content src="c.xhtml#top"/>
        </navPoint></ncx>""",
        """<html xmlns:epub="http://www.idpf.org/2007/ops"><nav epub:type="toc"><ol>
        <li><a href="b.xhtml">1</a><ol><li><a href="a%201.xhtml">2</a></li></ol></li>
        <li><a href="c.xhtml#top">Food</a></li></ol></nav></html>""",
    ],
    ids=["version 2", "version 3"],
)
def test_the_list_of_contents_gives_depths_and_headings(contents):
    chapters = CHAPTERS | {"c.xhtml": "<p>Food</p><p>They eat leaves.</p>"}
    book = document(epub_of(chapters, TITLE, others={"OPS/toc.xml": contents}), "a.epub")
    assert outline(book) == ["Shells", "  Feet", "Food"]


def test_a_file_that_the_spine_lists_again_by_a_fragment_is_read_once():
    (book,) = readings(epub_of(CHAPTERS | {"b.xhtml#p2": None}, TITLE), "a.epub")
    assert (outline(book.document), book.warnings) == (["Shells", "Feet"], ())


def test_a_converter_s_placeholders_give_way_to_the_title_page():
    metadata = "<dc:title>Unknown</dc:title><dc:creator>Unknown</dc:creator>"
    pages = {"1.xhtml": "<h1>On Snails</h1><p>by Ann Lee</p><p>They are slow, and live long.</p>"}
    assert front(document(epub_of(pages, metadata), "a.epub"))[:2] == ("On Snails", ["Ann Lee"])


def test_tables_are_read():
    rows = "<tr><th>Kind<th>Size<tr><td>Roman<td>45<tr><td>Grove<td>20"
    (book,) = readings(epub_of({"1.xhtml": f"<table>{rows}</table>"}), "a.epub")
    assert len(book.tables) == 1


def test_a_missing_chapter_costs_a_line_and_a_scrambled_font_nothing():
    data = epub_of(CHAPTERS | {"c.xhtml": None}, TITLE, others=locked("OPS/a.otf"))
    (book,) = readings(data, "a.epub")
    assert book.warnings == ("the chapter OPS/c.xhtml was not read: it is missing",)
    assert outline(book.document) == ["Shells", "Feet"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (epub_of(CHAPTERS)[:-40], "cut off"),
        (b"<html>Not found</html>", "no EPUB"),
        (zip_of({"a.md": "# A"}), "no EPUB"),
        (zip_of({"a.opf": ""}), "not XML"),
        (zip_of({"a.opf": "words"}), "not XML"),
        (epub_of(CHAPTERS, others=locked("OPS/a%201.xhtml")), "encrypted"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_book_gets_a_clear_line(data, cause):
    with pytest.raises(Unreadable, match=cause):
        readings(data, "a.epub")
