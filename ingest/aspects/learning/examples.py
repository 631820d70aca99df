"""What a model learns from, and what it says. This module loads quickly, unlike the others."""

from collections.abc import Callable, Mapping, Set
from typing import NamedTuple

FEWEST_EXAMPLES = 20
LONGEST_TEXT = 10_000
"""In characters. What a document is about has been said by then."""


class Text(NamedTuple):
    title: str
    body: str


class Example(NamedTuple):
    name: str
    """It tells the document from all others."""
    keywords: Mapping[str, str]
    """As they are written, by `keyword_key`. If it has any, it is taken to lack all others."""
    struck: Set[str]
    """The keys of the keywords that a user has denied it."""


TextOf = Callable[[str], Text]
"""By an example's name."""


class Suggestion(NamedTuple):
    keyword: str
    confidence: float
    evidence: str


class Verdict(NamedTuple):
    suggestions: tuple[Suggestion, ...] = ()
    """The surest first."""
    rejected: Set[str] = frozenset()
    """The keys of the keywords that the text names, but that people would hardly give it."""
