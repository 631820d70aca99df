"""What the markup calls an element: by its tag, its ARIA role, and the words of its class."""

import re
from functools import lru_cache
from operator import add
from typing import Literal

from ingest.readers.html.style import Attributes
from ingest.structure.line import Field

Region = Literal["furniture", "masthead", "content", "table"]
Role = Region | Field

_BY_TAG: dict[str, Role] = {
    **dict.fromkeys(("nav", "aside", "footer"), "furniture"),
    **dict.fromkeys(("main", "article"), "content"),
    "header": "masthead",
    "form": "furniture",
    "table": "table",
    "time": "date",
}
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
# These name what a post is filed under or what a page has, not what the element is.
_INCIDENTAL = (
    "tag-",
    "category-",
    "has-",
    "no-",
    "with-",
    "is-",
    "format-",
    "single-",
    "page-template",
)
# In the order of precedence. Two words of a name also count when run together: side-bar.
_WORDS: dict[Role, str] = {
    "furniture": """nav navi navbar navigation navheader navfooter gnav snav globalnav menu
        breadcrumb breadcrumbs sidebar sphinxsidebar sidemenu sidenav sidecolumn footer contentinfo
        complementary comment comments commentlist respond disqus related relatedposts recommend
        recommended share sharing sharedaddy social newsletter subscribe promo ad ads advert
        advertisement cookie cookies popup modal dialog pagination pager ranking trending toc
        ofcontents sronly screenreader visuallyhidden skiplink""",
    "masthead": "masthead siteheader sitetitle sitename sitebranding blogtitle blogname logo",
    "creator": "author authors authorname byline writer creator fn contributorname",
    "date": "date pubdate published postedon timestamp dateline datetime postdate",
    "subtitle": "subtitle subheadline standfirst dek tagline",
    "title": "entrytitle posttitle articletitle pagetitle doctitle documenttitle headline",
    "content": """entrycontent entrybody entrytext postcontent postbody posttext articlecontent
        articlebody articletext storycontent storybody storytext blogcontent maincontent mainbody
        maintext markdownbody""",
}
_BY_WORD = {word: role for role, words in _WORDS.items() for word in words.split()}
_DECORATION = re.compile(r"headerlink|hash-link|editsection|sr-only|screen-reader|visually-?hidden")
_NAMING = frozenset({"class", "id", "role", "itemprop", "rel"})
_SECTION_TAGS = frozenset({"section", "h1", "h2", "h3", "h4", "h5", "h6", "a", "span", "dt"})


def role_of(tag: str, attributes: Attributes) -> Role | None:
    by_tag = _BY_TAG.get(tag)
    if by_tag in ("furniture", "content", "date"):
        return by_tag
    for name, value in attributes.items():
        if value and name in _NAMING:
            if value == "banner" and name != "class":
                return "masthead"
            role = _role_in(value)
            if role and (name != "id" or not _is_named_for_its_text(tag, attributes)):
                return role
    return by_tag


def _is_named_for_its_text(tag: str, attributes: Attributes) -> bool:
    """The id of a section is made from the words of its heading, whatever they are."""
    return tag in _SECTION_TAGS or (attributes.get("class") or "").startswith("sect")


def is_decoration(attributes: Attributes) -> bool:
    """Within a heading: the ¶ that links to it, an [edit], a hint for screen readers."""
    return bool(_DECORATION.search(attributes.get("class") or ""))


@lru_cache(maxsize=8192)
def _role_in(names: str) -> Role | None:
    if names == "main":
        return "content"
    found: set[Role | None] = set()
    for name in names[:300].split():
        if not name.startswith(_INCIDENTAL):
            words = [word.lower() for word in _WORD.findall(name)]
            found.update(map(_BY_WORD.get, (*words, *map(add, words, words[1:]))))
    return next((role for role in _WORDS if role in found), None) if found - {None} else None
