"""How many documents of a set use each term."""

from collections.abc import Mapping
from typing import NamedTuple, Self

import numpy as np

from ingest.aspects.learning.bags import Bag, Floats, Integers


class Usage(NamedTuple):
    """A text's terms, as a vocabulary knows them."""

    stress: Floats
    """It grows with a term's count in the text."""
    places: Integers
    holders: Integers
    documents: int


class Vocabulary(NamedTuple):
    terms: Integers
    holders: Integers
    documents: Integers
    """The numbers of those that were counted, in order."""

    @classmethod
    def of(cls, bags: Mapping[int, Bag]) -> Self:
        none = np.zeros(1, np.uint32)  # so that there is always a place to look at
        found = np.concatenate([none, *(bag.terms for bag in bags.values())])
        terms, holders = np.unique(found, return_counts=True)
        return cls(terms, holders.astype(np.int32), np.array(sorted(bags), np.int64))

    def usage(self, document: int, bag: Bag) -> Usage:
        """A document that was counted is left out, so it fares as a new one would."""
        own = int(place_in(self.documents, document) is not None)
        places = np.searchsorted(self.terms, bag.terms).clip(max=len(self.terms) - 1)
        holders = np.where(self.terms[places] == bag.terms, self.holders[places] - own, 0)
        return Usage(
            1 + np.log(bag.counts, dtype=float), places, holders, len(self.documents) - own
        )


def place_in(ordered: Integers, number: int) -> int | None:
    place = int(np.searchsorted(ordered, number))
    return place if place < len(ordered) and ordered[place] == number else None
