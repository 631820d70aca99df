"""Whether a text is of the examples' kind. Of any other, they say nothing.

A model that has only seen recipes would call every letter a soup or a cake.
"""

from typing import NamedTuple, Self

import numpy as np

from ingest.aspects.learning.bags import Floats
from ingest.aspects.learning.vocabulary import Usage

_ODD_EXAMPLES = 0.03


class Likeness(NamedTuple):
    familiarity: float
    """How common a text's words are in the examples. It tells kinds that the hub had not seen."""
    contrast: float
    """How much commoner they are there than in the hub's other documents."""

    @classmethod
    def of(cls, tagged: Usage, others: Usage) -> Self:
        weights = tagged.stress / (tagged.stress.sum() or 1)
        here, there = (usage.holders / max(usage.documents, 1) for usage in (tagged, others))
        anywhere = (tagged.holders + others.holders) / (tagged.documents + others.documents)
        prior = anywhere / 2 + 1e-9
        return cls(
            float(weights @ np.log(2 * tagged.holders + 1)),
            float(weights @ np.log((here + prior) / (there + prior))),
        )


def least_likeness(examples: list[Likeness], others: list[Likeness]) -> Floats:
    familiarity, contrast = np.array(examples).T
    least_contrast = _least_contrast(np.sort(contrast), np.sort([o.contrast for o in others]))
    return np.array([np.quantile(familiarity, _ODD_EXAMPLES), least_contrast])


def _least_contrast(examples: Floats, others: Floats) -> float:
    """Below it, most of the other documents are not of the examples' kind.

    Those above the median example are taken to be of that kind. That tells how many of the kind
    to expect at any contrast; the rest are strangers. But if the others are the fewer, and most
    are within the examples' range, they only crowd into some of the examples' topics.
    """
    bounds = np.array([-np.inf, *examples])
    examples_above, others_above = (len(s) - np.searchsorted(s, bounds) for s in (examples, others))
    median = len(bounds) // 2
    kindred = examples_above * (others_above[median] + 1) / examples_above[median]
    least = float(bounds[np.argmax(kindred - (others_above - kindred))])
    if len(others) <= len(examples) and np.searchsorted(others, examples[0]) <= len(others) / 3:
        return min(least, float(examples[len(examples) // 100]))
    return least
