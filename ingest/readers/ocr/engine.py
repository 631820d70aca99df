"""The picture of a page as a transcript, whichever way up it was scanned."""

import math
from collections.abc import Sequence
from itertools import takewhile
from statistics import fmean, median

import cv2
import numpy as np
from PIL.Image import Image

from ingest.readers.ocr.glance import may_be_a_page
from ingest.readers.ocr.networks import LINE_HEIGHT, Guess, Pixels, read_line
from ingest.readers.ocr.strips import Strip, find_strips
from ingest.readers.ocr.transcript import TextLine, Transcript

_LEAST_CONFIDENCE, _SURE = 0.6, 0.95
_USUAL_SQUEEZE, _NARROWEST = 0.75, 0.55
"""Time goes with a strip's width, and most print is read as well when it is narrower."""
_LETTER_WIDTH = 13
"""In pixels. The network takes a step every 8, and needs a spare one for a doubled letter."""
_PIXELS_FOR_LARGE_PRINT, _PIXELS_FOR_SMALL_PRINT = 200_000, 850_000
"""The sizes at which a picture is searched for lines."""
_LINES_TO_TRY = 3
_LONG_SIDE = 842
"""In points, that of A4: pictures seldom say truly how large their paper was."""
_LETTERS_IN_A_STRIP = 0.75
"""Their share of its height."""


def transcribe(page: Image) -> Transcript:
    cv2.setNumThreads(0)  # the threads' stacks would count against the worker's memory
    picture = np.asarray(page)
    if not (may_be_a_page(page) or find_strips(picture, _PIXELS_FOR_LARGE_PRINT)):
        return Transcript()
    if not (strips := find_strips(picture, _PIXELS_FOR_SMALL_PRINT)):
        return Transcript()
    read = _read_upright(picture, strips)
    angle = median(strip.angle for strip, _ in read[: len(read) // 2 + 1])
    cos, sin = math.cos(angle), math.sin(angle)
    point = _LONG_SIDE / max(page.size)
    width, height = page.size if abs(cos) > abs(sin) else page.size[::-1]
    lines = []
    for strip, guess in read:
        if guess.confidence < _LEAST_CONFIDENCE:
            continue
        right, down = strip.x - page.width / 2, strip.y - page.height / 2
        x, y = width / 2 + right * cos + down * sin, height / 2 - right * sin + down * cos
        size = _LETTERS_IN_A_STRIP * min(strip.height, strip.length)
        half = (strip.length - (strip.height - size) * (strip.length > strip.height)) / 2
        measures = (round(point * each, 1) for each in (x - half, x + half, y, size))
        lines.append(TextLine(guess.text, *measures))
    return Transcript(point * width, point * height, tuple(lines))


def _read_upright(picture: Pixels, strips: list[Strip]) -> list[tuple[Strip, Guess]]:
    """The longest lines tell which way is up, and how wide the letters are.

    Vertical writing is read as a page that lies on its side: its first column is on top.
    """
    if sum(strip.height for strip in strips) > sum(strip.length for strip in strips):
        strips = [strip.turned(1) for strip in strips]
    first = _try(picture, strips)
    if _confidence(first) < _SURE:
        inverted = [strip.turned(2) for strip in strips]
        if _confidence(other := _try(picture, inverted)) > _confidence(first) + 0.05:
            strips, first = inverted, other
    width = sum(LINE_HEIGHT * strip.length / strip.height for strip in strips[: len(first)])
    letters = sum(len(guess.text) for guess in first)
    squeeze = min(max(_LETTER_WIDTH * letters / width, _NARROWEST), _USUAL_SQUEEZE)
    guesses = list(takewhile(lambda guess: guess.confidence > _SURE, first))
    guesses += (_read(picture, strip, squeeze) for strip in strips[len(guesses) :])
    return list(zip(strips, guesses, strict=True))


def _try(picture: Pixels, strips: Sequence[Strip]) -> list[Guess]:
    return [read_line(strip.cut(picture, _USUAL_SQUEEZE)) for strip in strips[:_LINES_TO_TRY]]


def _confidence(guesses: Sequence[Guess]) -> float:
    return fmean(guess.confidence for guess in guesses)


def _read(picture: Pixels, strip: Strip, squeeze: float) -> Guess:
    if strip.height > 1.5 * strip.length:  # it runs across the others
        ways = (read_line(strip.turned(quarters).cut(picture)) for quarters in (0, 1, -1))
        return max(ways, key=lambda guess: len(guess.text) * guess.confidence**4)
    quick = read_line(strip.cut(picture, squeeze))
    return quick if quick.confidence > _SURE else read_line(strip.cut(picture))
