"""The examples as TF-IDF vectors, and those among them that are most like a text."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from ingest.aspects.learning.bags import Floats, Integers
from ingest.aspects.learning.vocabulary import Usage

_thread_pools = cache(ThreadpoolController)
_TERMS = 100
_NEIGHBOURS = 30
_LONGEST_POSTING = 200
"""A term leads only to the examples in which it weighs most, so a search has a fixed cost."""


class Vector(NamedTuple):
    terms: Integers
    """Their places in the vocabulary, in order."""
    weights: Floats

    @classmethod
    def of(cls, usage: Usage) -> Self:
        weights = usage.stress * np.log((usage.documents + 2) / (usage.holders + 1.5))
        known = np.flatnonzero(usage.holders)
        best = np.sort(known[np.argsort(-weights[known], kind="stable")[:_TERMS]])
        return cls(usage.places[best], weights[best] / (np.linalg.norm(weights[best]) or 1))


class Neighbourhood(NamedTuple):
    examples: Integers
    """The nearest first."""
    similarities: Floats
    shares: Floats
    """The ridge regression of the text on them. Ten copies of an example share one's part."""
    terms: Integers
    """The text's own."""
    overlaps: Floats
    """What each of those adds to each similarity."""

    def shared_with(self, which: NDArray[np.bool]) -> Integers:
        """The terms that the text shares with some of its neighbours, the weightiest first."""
        overlap = self.overlaps[which].sum(axis=0)
        return self.terms[np.argsort(-overlap, kind="stable")[: np.count_nonzero(overlap)]]


class Index(NamedTuple):
    terms: Integers
    """A row for each example, filled up with terms of no weight."""
    weights: Floats
    starts: Integers
    """Where each term's posting begins."""
    posted: Integers
    posted_weights: Floats
    is_tagged: Integers
    """0 for an example that only has keywords struck out."""

    @classmethod
    def of(cls, vectors: Sequence[Vector], is_tagged: Sequence[bool], vocabulary_size: int) -> Self:
        terms = np.zeros((len(vectors), _TERMS), np.int32)
        weights = np.zeros(terms.shape, np.float32)
        for row, vector in enumerate(vectors):
            terms[row, : len(vector.terms)] = vector.terms
            weights[row, : len(vector.terms)] = vector.weights
        cells = np.flatnonzero(weights)
        cells = cells[np.lexsort((-weights.flat[cells], terms.flat[cells]))]
        starts = np.searchsorted(terms.flat[cells], np.arange(vocabulary_size + 1))
        posted = (cells // _TERMS).astype(np.int32)
        return cls(
            terms, weights, starts, posted, weights.flat[cells], np.array(is_tagged, np.int8)
        )

    def around(self, vector: Vector, but: int | None) -> Neighbourhood:
        near = self._candidates(vector, but)
        columns, places = np.unique(
            np.concatenate([vector.terms, self.terms[near].ravel()]), return_inverse=True
        )
        own, theirs = np.split(places, [len(vector.terms)])
        cells = theirs + np.repeat(np.arange(len(near)) * len(columns), _TERMS)
        rows = np.bincount(cells, self.weights[near].ravel(), len(near) * len(columns))
        rows = rows.reshape(len(near), len(columns))
        overlaps = rows[:, own] * vector.weights
        similarities = overlaps.sum(axis=1)
        # Who strikes one keyword out says nothing of the others, so takes no share from them.
        is_alike = self.is_tagged[near, None] == self.is_tagged[near]
        with _thread_pools().limit(limits=1):  # on so little, threads mostly wait for each other
            shares = np.linalg.solve(rows @ rows.T * is_alike + np.eye(len(near)), similarities)
        order = np.argsort(-similarities, kind="stable")
        return Neighbourhood(
            near[order], similarities[order], shares[order], vector.terms, overlaps[order]
        )

    def _candidates(self, vector: Vector, but: int | None) -> Integers:
        starts = self.starts[vector.terms]
        lengths = (self.starts[vector.terms + 1] - starts).clip(max=_LONGEST_POSTING)
        cells = _ranges(starts, lengths)
        products = self.posted_weights[cells] * np.repeat(vector.weights, lengths)
        scores = np.bincount(self.posted[cells], products, len(self.terms))
        if but is not None:
            scores[but] = 0
        found = np.flatnonzero(scores > 0)
        if len(found) > _NEIGHBOURS:
            found = found[scores[found] >= np.partition(scores[found], -_NEIGHBOURS)[-_NEIGHBOURS]]
        return found[np.argsort(-scores[found], kind="stable")[:_NEIGHBOURS]]


def _ranges(starts: Integers, lengths: Integers) -> Integers:
    """The numbers of several ranges, one after another."""
    return np.repeat(starts - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum())
