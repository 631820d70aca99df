"""A fixed-size sample of a set, the same for the same members, so that samples can be compared."""

from bisect import bisect_right
from collections.abc import Iterable
from hashlib import blake2b
from heapq import nsmallest

SIZE = 128

Sketch = tuple[int, ...]
"""The smallest 32-bit hashes of the members, in order."""


def sketch_of(members: Iterable[str]) -> Sketch:
    hashes = {int.from_bytes(blake2b(text.encode(), digest_size=4).digest()) for text in members}
    return tuple(nsmallest(SIZE, hashes))


def comparable(one: Sketch, other: Sketch) -> tuple[Sketch, Sketch]:
    """Both, cut to the range of hashes in which neither has left a member out."""
    limit = min((sketch[-1] for sketch in (one, other) if len(sketch) == SIZE), default=1 << 32)
    return one[: bisect_right(one, limit)], other[: bisect_right(other, limit)]
