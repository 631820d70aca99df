"""Who is independent of whom, and how much each counts, among the lists that link to one target."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from itertools import chain, repeat
from typing import TypeVar

from ingest.aspects.opinion import Collection, Opinion
from ingest.aspects.sites import publisher_of
from ingest.aspects.sketch import Sketch, comparable

COPIED_SHARE = 0.7
MIN_COPIED = 8
"""Fewer entries than this may be the same by chance."""
QUALITY_BONUS = 0.5

_T = TypeVar("_T")


class Independence:
    """A collection counts as the original that it copies, in whole or in this section."""

    def __init__(self, opinions: Set[Opinion]) -> None:
        collections = sorted({opinion.collection for opinion in opinions}, key=_largest_first)
        self._originals: dict[Collection, Collection] = {}
        self._quality: dict[Collection, float] = {}
        if len(collections) < 2:
            return
        sections = [opinion for opinion in opinions if len(opinion.order) >= MIN_COPIED]
        sections.sort(key=lambda o: (-len(o.order), _largest_first(o.collection), o.number))
        for copy, original in _copies(collections, lambda collection: collection.filings):
            self._join(copy, original)
        for section, source in _copies(sections, lambda opinion: opinion.order):
            self._join(section.collection, source.collection)
        self._quality = _qualities([c for c in collections if c not in self._originals])

    def original_of(self, collection: Collection) -> Collection:
        while collection in self._originals:
            collection = self._originals[collection]
        return collection

    def weights(self, opinions: Iterable[Opinion]) -> dict[Collection, float]:
        """Each original counts 1, and more for its quality; a site's nth list counts an nth."""
        originals = {self.original_of(opinion.collection) for opinion in opinions}
        heard: Counter[str] = Counter()
        weights = {}
        for original in sorted(
            originals, key=lambda original: (-self._quality.get(original, 0), original.url)
        ):
            site = publisher_of(original.url) or original.url
            heard[site] += 1
            weights[original] = (1 + QUALITY_BONUS * self._quality.get(original, 0)) / heard[site]
        return weights

    def _join(self, one: Collection, other: Collection) -> None:
        original, copy = sorted(
            (self.original_of(one), self.original_of(other)), key=_largest_first
        )
        if copy is not original:
            self._originals[copy] = original


def _largest_first(collection: Collection) -> tuple[int, str]:
    return -collection.size, collection.url


def _copies(items: Sequence[_T], sketch: Callable[[_T], Sketch]) -> Iterator[tuple[_T, _T]]:
    """Each copy with its original. Only those that first had its members are tried: linear time."""
    first_holders: dict[int, int] = {}
    for index, item in enumerate(items):
        own = sketch(item)
        holders = Counter(map(first_holders.setdefault, own, repeat(index)))
        del holders[index]
        for holder, _ in holders.most_common(2):
            if _is_copy(own, sketch(items[holder])):
                yield item, items[holder]
                break


def _is_copy(one: Sketch, other: Sketch) -> bool:
    """Most of the smaller is in the larger; or, if that is little, most of both is shared."""
    smaller, larger = sorted(comparable(one, other), key=len)
    shared = len(set(smaller).intersection(larger))
    return shared >= COPIED_SHARE * len(smaller if shared >= MIN_COPIED else larger) > 0


def _qualities(originals: Sequence[Collection]) -> dict[Collection, float]:
    """The share of a list's further links that another of these lists has chosen too."""
    choices = Counter(chain.from_iterable(original.targets for original in originals))
    seconded = {target for target, count in choices.items() if count > 1}
    shared = {original: len(seconded.intersection(original.targets)) for original in originals}
    return {
        original: (n - 1) / (len(original.targets) - 1) for original, n in shared.items() if n > 1
    }
