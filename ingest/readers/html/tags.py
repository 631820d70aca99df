"""The tags of a page's own post, from its `rel="tag"` links."""

import re
from collections import Counter
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ingest.structure.document import Inferred
from ingest.values.keywords import is_keyword
from ingest.values.text import letters, plain

_POST = "article, .hentry, .h-entry, .post"
_HEADINGS = "h1, h2, h3, .entry-title, .post-title"
_ABOUT_THE_SITE = re.compile(r"cloud|related|sidebar|widget", re.IGNORECASE)
_NEAREST = 3
"""A class further out is that of a layout, such as "with-sidebar"."""
_DEEPEST = 30
_MOST_TAGS = 30
_MOST_LINKS = 1000


def read_tags(tree: LexborHTMLParser, title: str) -> tuple[Inferred, ...]:
    if not 0 < len(links := tree.css("a[rel~=tag i]")) <= _MOST_LINKS:
        return ()
    posts = {post.mem_id: post for post in tree.css(_POST)}
    own = _own_posts(tree, posts, title)
    names = [
        plain(link.text()).strip("#＃, ") for link in links if _is_of_own_post(link, posts, own)
    ]
    uses = Counter(names)
    # Where posts are not marked as such, a list of them shows by using some tags more than others.
    if len(uses) > _MOST_TAGS or (not posts and len(set(uses.values())) > 1):
        return ()
    return tuple(Inferred(name, ('a rel="tag" link',)) for name in uses if is_keyword(name))


def _own_posts(tree: LexborHTMLParser, posts: dict[int, LexborNode], title: str) -> set[int]:
    """The only post, or those around the page's title. On a list of posts there is none."""
    if len(posts) == 1:
        return set(posts)
    titles = (
        heading
        for heading in tree.css(_HEADINGS)
        if letters(heading.text()) == letters(title)
        # A list links each title to its post; a page's own title is linked only if it is an h1.
        and (heading.tag == "h1" or not heading.css_first("a[href]"))
    )
    return {node.mem_id for heading in titles for node in _ancestors(heading)} & posts.keys()


def _is_of_own_post(link: LexborNode, posts: dict[int, LexborNode], own: set[int]) -> bool:
    for distance, node in enumerate(_ancestors(link)):
        if node.mem_id in posts:
            return node.mem_id in own
        names = f"{node.attributes.get('class')} {node.attributes.get('id')}"
        is_near = distance < _NEAREST and node.tag != "body"
        if node.tag in ("aside", "nav") or (is_near and _ABOUT_THE_SITE.search(names)):
            return False
    return bool(own or not posts)


def _ancestors(node: LexborNode) -> Iterator[LexborNode]:
    for _ in range(_DEEPEST):
        if not (parent := node.parent) or parent.tag == "html":
            return
        yield (node := parent)
