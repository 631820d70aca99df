"""A page's links, with the headings that they are filed under."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

HeadingKind = Literal["heading", "label", "title"]
"""A label is a lesser heading: a parent item, a line before a list, the head of a column."""


class Heading(NamedTuple):
    text: str
    kind: HeadingKind = "heading"


Chain = tuple[Heading, ...]
"""The nearest first."""


class Link(NamedTuple):
    url: str
    """Absolute, with no fragment but a route."""
    text: str
    headings: tuple[str, ...] = ()
    """The nearest first."""


class Entry(NamedTuple):
    """A link that a collection files, as against one that it only mentions."""

    url: str
    name: str = ""
    description: str = ""
    other_urls: tuple[str, ...] = ()
    """Further addresses that the list gives for the same thing: its source code, its home page."""


@dataclass(frozen=True)
class Section:
    """The entries that stand under one chain of headings."""

    chain: Chain
    entries: tuple[Entry, ...]
    introduction: str = ""


@dataclass(frozen=True)
class Links:
    links: tuple[Link, ...]
    """All of them, but for those in navigation, side bars and footers."""
    is_collection: bool
    """Whether the page's main content is links to other people's pages."""
    sections: tuple[Section, ...] = ()
    """What it files of other sites' pages, be it a collection as a whole or only in parts."""
    title: str = ""
    index: tuple[Section, ...] = ()
    """What it files of its own site's pages, if it is mainly a list of those."""
