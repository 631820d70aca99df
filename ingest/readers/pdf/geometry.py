"""Boxes and rules on a page that is held upright: x grows rightwards and y downwards, in points."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, other: "Box") -> bool:
        """Whether the other's centre is inside."""
        return self.left <= other.x <= self.right and self.top <= other.y <= self.bottom

    def shared_width(self, other: "Box") -> float:
        """Negative if they stand side by side."""
        return min(self.right, other.right) - max(self.left, other.left)

    def shared_height(self, other: "Box") -> float:
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


class Direction(Enum):
    """The way in which text runs in the PDF's own space, where y grows upwards."""

    RIGHT = (1, 0)
    UP = (0, 1)
    LEFT = (-1, 0)
    DOWN = (0, -1)

    def upright(self, x0: float, y0: float, x1: float, y1: float) -> Box:
        """A rectangle in the PDF's space, on the page turned so that this text runs rightwards.

        It is a reflection, so it also takes an upright box back to the PDF's space.
        """
        cos, sin = self.value
        left, right = x0 * cos + y0 * sin, x1 * cos + y1 * sin
        top, bottom = x1 * sin - y1 * cos, x0 * sin - y0 * cos
        return Box(min(left, right), min(top, bottom), max(left, right), max(top, bottom))


class Rule(NamedTuple):
    """A horizontal or a vertical line: where it lies across its direction, and its two ends."""

    at: float
    start: float
    end: float

    @property
    def length(self) -> float:
        return self.end - self.start

    def covers(self, start: float, end: float) -> float:
        """The share of a stretch along which it runs."""
        return max(0.0, min(self.end, end) - max(self.start, start)) / max(end - start, 0.01)


def merged(rules: Iterable[Rule], apart: float = 1.6, gap: float = 3.0) -> list[Rule]:
    """Rules that were drawn in pieces or twice, as one; in order of place."""
    lanes: list[list[Rule]] = []
    for rule in sorted(rules):
        if lanes and rule.at - lanes[-1][0].at <= apart:
            lanes[-1].append(rule)
        else:
            lanes.append([rule])
    whole: list[Rule] = []
    for lane in lanes:
        at = max(lane, key=lambda rule: rule.length).at
        first, *rest = sorted(lane, key=lambda rule: rule.start)
        whole.append(first._replace(at=at))
        for rule in rest:
            if rule.start <= whole[-1].end + gap:
                whole[-1] = Rule(at, whole[-1].start, max(rule.end, whole[-1].end))
            else:
                whole.append(rule._replace(at=at))
    return whole
