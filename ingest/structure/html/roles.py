"""What the markup calls an element: by its tag, its ARIA role, and the words of its class."""

import re
from functools import lru_cache
from typing import Literal

from ingest.structure.html.style import Attributes
from ingest.structure.line import Field

Region = Literal["furniture", "masthead", "content", "table"]
Role = Region | Field

_BY_TAG: dict[str, Role] = {
    **dict.fromkeys(("nav", "aside", "footer"), "furniture"),
    **dict.fromkeys(("main", "article"), "content"),
    "header": "masthead",
    "table": "table",
    "time": "date",
}
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[_-]+")
# These name what a post is filed under or what a page has, not what the element is.
_INCIDENTAL = re.compile(
    r"(?<!\S)(?:tag|category|has|no|with|is|js|format|single|page-template)-\S*"
)
_WORDS: tuple[tuple[Role, str], ...] = (
    (
        "furniture",
        r"nav|navi|navbar|navigation|navheader|navfooter|[gs]nav|globalnav|menu|breadcrumbs?"
        r"|(?:sphinx)?sidebar|side-?(?:bar|menu|nav|column)|footer|contentinfo|complementary"
        r"|comments?(?!-count)|commentlist|respond|disqus|related|relatedposts|recommend(?:ed)?"
        r"|share|sharing|sharedaddy|social|newsletter|subscribe|promo|ads?|advert(?:isement)?"
        r"|cookies?|popup|modal|dialog|pagination|pager|ranking|trending|toc|table-of-contents"
        r"|sr-only|screen-reader-text|visually-?hidden|skip-link|headerlink|editsection",
    ),
    ("masthead", r"masthead|banner|(?:site|blog)-(?:header|title|name|branding)|logo"),
    ("creator", r"authors?|authorname|byline|by-line|writer|creator|fn|contributor-name"),
    ("date", r"date|pubdate|published|posted-on|timestamp|dateline|datetime|postdate"),
    ("subtitle", r"sub-?title|sub-?headline|standfirst|dek|tagline"),
    ("title", r"(?:entry|post|article|page|doc|document)-?title|headline"),
    (
        "content",
        r"(?:entry|post|article|story|blog|main)-+(?:content|body|text)|markdown-body|main$",
    ),
)
_BY_WORDS = [(role, re.compile(rf"\b(?:{words})\b")) for role, words in _WORDS]
_NAMING = ("class", "id", "role", "itemprop", "rel")
# An id on these is made from the words of a heading, whatever they are.
_NAMED_FOR_ITS_TEXT = frozenset({"section", "h1", "h2", "h3", "h4", "h5", "h6", "a", "span", "dt"})


def role_of(tag: str, attributes: Attributes) -> Role | None:
    by_tag = _BY_TAG.get(tag)
    if by_tag in ("furniture", "content", "date") or not attributes:
        return by_tag
    for name in _NAMING:
        if (value := attributes.get(name)) and (role := _role_in(value)):
            classes = attributes.get("class") or ""
            if name != "id" or not (tag in _NAMED_FOR_ITS_TEXT or classes.startswith("sect")):
                return role
    return by_tag


@lru_cache(maxsize=8192)
def _role_in(names: str) -> Role | None:
    words = _INCIDENTAL.sub("", _WORD_BREAK.sub("-", names[:300]).lower())
    return next((role for role, pattern in _BY_WORDS if pattern.search(words)), None)
