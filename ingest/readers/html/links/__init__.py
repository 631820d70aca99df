"""Reading a page's links and their headings."""

from selectolax.lexbor import LexborHTMLParser

from ingest.aspects.links import Link, Links
from ingest.readers.html.links.bookmarks import is_bookmark_file, read_bookmarks
from ingest.readers.html.links.chains import mark_chains
from ingest.readers.html.links.entries import mark_entries
from ingest.readers.html.links.own_index import read_index
from ingest.readers.html.links.passages import read_passages
from ingest.readers.html.links.sections import is_collection, read_sections
from ingest.readers.html.links.titles import list_title
from ingest.structure.document import Document


def read_links(
    tree: LexborHTMLParser, url: str, base: str, document: Document, home: str | None = None
) -> Links:
    """`home`: where a saved page says that it came from, which tells its own site from others."""
    if is_bookmark_file(tree):
        return read_bookmarks(tree, url)
    passages = read_passages(tree, url, base)
    mark_entries(passages)
    mark_chains(passages)
    links = tuple(
        Link(spot.url, spot.text, tuple(heading.text for heading in passage.chain))
        for passage in passages
        for spot in passage.spots
        if spot.url
    )
    title = list_title(tree, url, document, passages)
    whole = is_collection(passages, home or url, [title])
    sections = read_sections(passages, home or url, title, whole=whole)
    return Links(links, whole, sections, title, read_index(passages, url, base, title))
