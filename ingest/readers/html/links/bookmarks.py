"""The bookmark file that every browser exports: folders in nested definition lists."""

from collections import defaultdict
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ingest.aspects import cues
from ingest.aspects.links import Chain, Entry, Heading, Link, Links
from ingest.readers.html.links.chains import MAX_CHAIN, MAX_HEADING
from ingest.readers.html.links.passages import web_url
from ingest.readers.html.links.sections import section
from ingest.readers.html.links.wording import ADDRESS, MAX_DESCRIPTION, MAX_NAME

_BUILT_IN_FOLDER = ("personal_toolbar_folder", "unfiled_bookmarks_folder")


def is_bookmark_file(tree: LexborHTMLParser) -> bool:
    doctype = tree.root.parent.first_child if tree.root and tree.root.parent else None
    if (
        doctype
        and doctype.tag == "-doctype"
        and "netscape-bookmark" in (doctype.html or "").lower()
    ):
        return True
    return tree.css_first("dt > a[add_date]") is not None


def read_bookmarks(tree: LexborHTMLParser, url: str) -> Links:
    links: list[Link] = []
    filed: dict[Chain, list[Entry]] = defaultdict(list)
    for node, chain in _bookmarks(tree):
        if target := web_url(node.attrs.sget("href")):
            name = _text(node)[:MAX_NAME]
            links.append(Link(target, name, tuple(heading.text for heading in chain)))
            filed[chain].append(Entry(target, "" if ADDRESS.match(name) else name, _note(node)))
    sections = tuple(filter(None, (section(chain, filed[chain], url) for chain in filed)))
    return Links(tuple(links), bool(sections), sections)


def _bookmarks(tree: LexborHTMLParser) -> Iterator[tuple[LexborNode, Chain]]:
    """Each link, under its tags and its folders. A folder's name comes just before its list."""
    chains: dict[int, Chain] = {}
    folder: Chain = ()
    for node in tree.css("dl, h3, a[href]"):
        outer = _enclosing(node, chains)
        if node.tag == "h3":
            folder = _folder(node)
        elif node.tag == "dl":
            chains[node.mem_id], folder = (*folder, *outer)[:MAX_CHAIN], ()
        elif tags := node.attrs.sget("tags"):
            names = ", ".join(sorted(tag.strip() for tag in tags.split(",")))
            yield node, (Heading(names[:MAX_HEADING], "label"), *outer)
        else:
            yield node, outer


def _enclosing(node: LexborNode, chains: dict[int, Chain]) -> Chain:
    parent = node.parent
    while parent is not None and parent.mem_id not in chains:
        parent = parent.parent
    return chains[parent.mem_id] if parent else ()


def _folder(heading: LexborNode) -> Chain:
    name = _text(heading)[:MAX_HEADING]
    is_built_in = any(mark in heading.attributes for mark in _BUILT_IN_FOLDER)
    return (
        () if not name or is_built_in or cues.is_cue("browser_folder", name) else (Heading(name),)
    )


def _note(link: LexborNode) -> str:
    following = link.parent.next if link.parent else None
    return _text(following)[:MAX_DESCRIPTION] if following and following.tag == "dd" else ""


def _text(node: LexborNode) -> str:
    return " ".join(node.text().split())
