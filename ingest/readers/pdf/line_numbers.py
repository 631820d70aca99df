"""The numbers in the margin of a manuscript, which count its lines and are no part of them."""

from collections.abc import Sequence
from itertools import pairwise

from ingest.readers.pdf.words import Word

_FEWEST = 8
_FEWEST_RUNNING_ON = 0.25
"""The share of the lines that go on with a sentence. A table's rows and a list's items do not."""


def without_line_numbers(words: list[Word]) -> list[Word]:
    numbers = [word for word in words if len(word.text) < 5 and word.text.isdecimal()]
    if len(numbers) < _FEWEST:
        return words
    text = [word for word in words if not word.text.isdecimal()]
    left = min((word.box.left for word in text), default=0)
    right = max((word.box.right for word in text), default=0)
    margins = (
        [word for word in numbers if word.box.right < left],
        [word for word in numbers if word.box.left > right],
    )
    counting = {id(word) for margin in margins if _count_lines(margin, text) for word in margin}
    return [word for word in words if id(word) not in counting] if counting else words


def _count_lines(numbers: Sequence[Word], text: Sequence[Word]) -> bool:
    numbers = sorted(numbers, key=lambda word: word.box.y)
    steps = [int(b.text) - int(a.text) for a, b in pairwise(numbers)]
    if len(numbers) < _FEWEST or max(steps.count(1), steps.count(5)) < 0.8 * len(steps):
        return False
    firsts = [word for before, word in pairwise(text) if word.box.left < before.box.left]
    running_on = sum(word.text[0].islower() or "ぁ" <= word.text[0] <= "ゖ" for word in firsts)
    is_small = numbers[0].box.height < 0.85 * text[len(text) // 2].box.height
    return is_small or running_on > _FEWEST_RUNNING_ON * len(firsts)
