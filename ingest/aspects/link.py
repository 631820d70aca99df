"""A page's links, with the headings that they are filed under."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Link:
    url: str
    """Absolute, without a fragment."""
    text: str
    headings: tuple[str, ...] = ()
    """The nearest first."""


@dataclass(frozen=True)
class Links:
    links: tuple[Link, ...]
    is_collection: bool
    """Whether the page's main content is links to other people's pages."""
