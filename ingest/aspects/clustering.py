"""Which opinions of one target say the same thing: average-link clustering."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from weakref import WeakKeyDictionary

import numpy as np

from ingest.aspects.meaning import Vector, meaning_of
from ingest.aspects.opinion import Opinion, Weights

THRESHOLD = 0.18
MEANING_SHARE = 0.35
"""Of a similarity; the rest comes from the words and the neighbours that two sections share."""
MAX_COMPARED = 48
"""Groups that are compared pair by pair. Each further one joins the nearest cluster, if any."""
_MAX_SAMPLE = 6


@dataclass(frozen=True)
class _Point:
    terms: Weights
    meaning: Vector
    has_meaning: bool


_points: WeakKeyDictionary[Opinion, _Point] = WeakKeyDictionary()


def cluster(groups: Sequence[Sequence[Opinion]]) -> list[int]:
    """A cluster's number for each group. Give the groups that matter most first."""
    points = [_mean([_point(opinion) for opinion in group[:_MAX_SAMPLE]]) for group in groups]
    numbers = _agglomerate(points[:MAX_COMPARED])
    if len(points) > MAX_COMPARED:
        centres = {
            own: _mean([points[i] for i, number in enumerate(numbers) if number == own])
            for own in sorted(set(numbers))
        }
        for point in points[MAX_COMPARED:]:
            similarity, nearest = max((_similarity(point, centres[n]), n) for n in centres)
            numbers.append(nearest if similarity > THRESHOLD else len(numbers))
    return numbers


def _agglomerate(points: Sequence[_Point]) -> list[int]:
    count = len(points)
    pairs = {(i, j): _similarity(points[i], points[j]) for i, j in combinations(range(count), 2)}
    numbers = list(range(count))
    for (i, j), similarity in pairs.items():
        if similarity > THRESHOLD:
            numbers[j] = numbers[i]
    if all((numbers[i] == numbers[j]) == (pairs[i, j] > THRESHOLD) for i, j in pairs):
        return numbers  # as a rule each pair is plainly alike or not, and no average is needed
    from sklearn import config_context
    from sklearn.cluster import AgglomerativeClustering

    distances = np.zeros((count, count))
    for (i, j), similarity in pairs.items():
        distances[i, j] = distances[j, i] = max(1 - similarity, 0)
    model = AgglomerativeClustering(
        None, metric="precomputed", linkage="average", distance_threshold=1 - THRESHOLD
    )
    with config_context(assume_finite=True, skip_parameter_validation=True):  # most of its time
        return [int(number) for number in model.fit_predict(distances)]


def _similarity(one: _Point, other: _Point) -> float:
    """Rounded, so that the order in which a set gives its members changes nothing."""
    terms = one.terms.keys() & other.terms.keys()
    shared = sum(one.terms[term] * other.terms[term] for term in terms)
    if one.has_meaning and other.has_meaning:
        shared += MEANING_SHARE * (float(one.meaning @ other.meaning) - shared)
    return round(shared, 9)


def _point(opinion: Opinion) -> _Point:
    if (point := _points.get(opinion)) is None:
        meaning = meaning_of(opinion.keywords)
        point = _points[opinion] = _Point(opinion.terms, meaning, bool(meaning.any()))
    return point


def _mean(points: Sequence[_Point]) -> _Point:
    """Its similarity to a point is the mean of theirs."""
    if len(points) == 1:
        return points[0]
    terms: Counter[str] = Counter()
    for point in points:
        terms.update(point.terms)
    return _Point(
        {term: weight / len(points) for term, weight in terms.items()},
        np.add.reduce([point.meaning for point in points]) / len(points),
        any(point.has_meaning for point in points),
    )
