"""What is kept of a link collection, and the aspects that are made from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ingest.aspects.sketch import Sketch

Weights = Mapping[str, float]


@dataclass(frozen=True, eq=False)
class Collection:
    url: str
    size: int
    """The number of pages that it files."""
    targets: Sketch
    filings: Sketch
    """Of its targets, each with its heading."""


@dataclass(frozen=True, eq=False)
class Opinion:
    """What one section of a collection says of every entry in it."""

    collection: Collection
    number: int
    """The section's place in the collection, from 1."""
    path: str
    """Its headings as written, the outermost first."""
    label: str
    keywords: Weights
    """Those of the label weigh most. Empty if neither a heading nor the title says anything."""
    terms: Weights
    """A unit vector over the stems in its headings and in its entries."""
    order: Sketch
    """Of its targets, each with the one after it."""


class Keyword(NamedTuple):
    text: str
    weight: float
    agreement: int
    """The number of independent collections that say it."""


@dataclass(frozen=True)
class Aspect:
    label: str
    keywords: tuple[Keyword, ...]
    """The heaviest first."""
    opinions: tuple[Opinion, ...]
    agreement: int
    """The number of independent collections among them."""
    weight: float
    """The same, with each weighted by its quality."""
