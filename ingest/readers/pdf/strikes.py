"""Words that a line strikes out."""

from bisect import bisect_left
from collections.abc import Sequence

from ingest.readers.pdf.geometry import Box
from ingest.readers.pdf.words import Word

_OFF_CENTRE = 0.16
"""In ems, from the middle of a word's box, which is a little above that of its small letters."""
_OVERHANG = 0.6
_TALLEST = 50


def strike_out(words: Sequence[Word], strokes: Sequence[Box]) -> list[Box]:
    """Marks the words, and gives the other strokes. A rule that runs on past them strikes none."""
    by_height = sorted(words, key=lambda word: word.box.y)
    heights = [word.box.y for word in by_height]
    reach = _OFF_CENTRE * min(max((word.box.height for word in words), default=0), _TALLEST)
    rules = []
    for stroke in strokes:
        near = slice(bisect_left(heights, stroke.y - reach), bisect_left(heights, stroke.y + reach))
        crossed = [word for word in by_height[near] if _crosses(stroke, word.box)]
        if crossed and _is_filled(stroke, [word.box for word in crossed]):
            for word in crossed:
                word.is_struck = True
        else:
            rules.append(stroke)
    return rules


def _crosses(stroke: Box, word: Box) -> bool:
    return (
        abs(stroke.y - word.y) < _OFF_CENTRE * word.height
        and stroke.height < 0.2 * word.height
        and stroke.shared_width(word) > 0.7 * word.width
    )


def _is_filled(stroke: Box, words: Sequence[Box]) -> bool:
    slack = _OVERHANG * words[0].height
    left, right = min(word.left for word in words), max(word.right for word in words)
    return left - slack < stroke.left and stroke.right < right + slack
