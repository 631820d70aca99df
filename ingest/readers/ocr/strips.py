"""Where the lines of a picture are, and each cut out as a level strip."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from ingest.readers.ocr.networks import LINE_HEIGHT, STRIDE, Pixels, text_map

_IS_CORE, _IS_LINE = 0.3, 0.5
_MARGIN = 1.6
"""The network marks only a line's core, shrunk by its area over its perimeter times this."""
_MOST_LINES = 1500
_LONGEST_STRIP = 4000


class Strip(NamedTuple):
    """A rectangle about its centre. Its length runs at `angle`, in radians, clockwise."""

    x: float
    y: float
    length: float
    height: float
    angle: float

    def turned(self, quarters: int) -> "Strip":
        """The same rectangle, read in another direction."""
        length, height = (self.height, self.length) if quarters % 2 else (self.length, self.height)
        return Strip(self.x, self.y, length, height, self.angle + quarters * math.pi / 2)

    def cut(self, picture: Pixels, squeeze: float = 1) -> Pixels:
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        left = self.x - (self.length * cos - self.height * sin) / 2
        top = self.y - (self.length * sin + self.height * cos) / 2
        level = cv2.warpAffine(
            picture,
            np.array([[cos, -sin, left], [sin, cos, top]]),
            (math.ceil(self.length), math.ceil(self.height)),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        width = round(squeeze * LINE_HEIGHT * self.length / self.height)
        return resized(level, min(max(width, LINE_HEIGHT), _LONGEST_STRIP), LINE_HEIGHT)


def find_strips(picture: Pixels, most_pixels: int) -> list[Strip]:
    """The longest first. Each runs more or less rightwards, so a column is short and high."""
    scale = min(1, math.sqrt(most_pixels / picture.size))
    height, width = (max(1, round(side * scale / STRIDE)) * STRIDE for side in picture.shape)
    chances = text_map(resized(picture, width, height))
    stretch = picture.shape[1] / width, picture.shape[0] / height
    strips = [_around((outline + 0.5) * stretch, 1 / scale) for outline in _cores(chances)]
    return sorted(strips, key=lambda strip: -max(strip.length, strip.height))[:_MOST_LINES]


def resized(picture: Pixels, width: int, height: int) -> Pixels:
    way = cv2.INTER_AREA if height < picture.shape[0] else cv2.INTER_CUBIC
    return cv2.resize(picture, (width, height), interpolation=way)


def _cores(chances: Pixels) -> Iterator[Pixels]:
    marked = (chances > _IS_CORE).astype(np.uint8)
    for outline in cv2.findContours(marked, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(outline)
        core = chances[top : top + height, left : left + width]
        if min(width, height) >= 3 and core[core > _IS_CORE].mean() > _IS_LINE:
            yield outline


def _around(outline: Pixels, pixel: float) -> Strip:
    (x, y), (length, height), degrees = cv2.minAreaRect(outline.astype(np.float32))
    length, height = length + pixel, height + pixel
    margins = _MARGIN * length * height / (length + height)
    strip = Strip(x, y, length + margins, height + margins, math.radians(degrees))
    return strip.turned(-round(degrees / 90))
