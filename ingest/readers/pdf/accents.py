"""Accents that are printed over their letters, as TeX's older fonts have them."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache

from ingest.readers.pdf.geometry import Box

_COMBINING = dict(
    zip(
        "`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304"
        "\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{re.escape(''.join(_COMBINING))}]")
_DOTTED = {"ı": "i", "ȷ": "j"}
_NEIGHBOURS = [step * way for step in range(1, 100) for way in (1, -1)]
"""An accent may be drawn after all the words that were set with its letter."""
_NEIGHBOURS_OF_A_SIGN = 48
"""^, ~ and ` are mostly code, so the search for their letter ends sooner."""


def with_accents_joined(text: str, box_of: Callable[[int], Box]) -> tuple[str, Sequence[int]]:
    """A page's text, and for each of its characters the index that it had before."""
    changed: dict[int, str] = {}
    box_of = cache(box_of)
    for accent in _ACCENT.finditer(text):
        at, box = accent.start(), box_of(accent.start())
        steps = _NEIGHBOURS[:_NEIGHBOURS_OF_A_SIGN] if accent[0].isascii() else _NEIGHBOURS
        near = (at + step for step in steps if 0 <= at + step < len(text))
        base = next((i for i in near if text[i].isalpha() and _is_under(box_of(i), box)), None)
        if base is None:
            continue
        letter = changed.get(base) or _DOTTED.get(text[base], text[base])
        if len(joined := unicodedata.normalize("NFC", letter + _COMBINING[accent[0]])) == 1:
            between = range(min(at, base) + 1, max(at, base))
            if all(text[index].isspace() for index in between):  # which PDFium has put there
                changed |= dict.fromkeys(between, "")
            changed |= {at: "", base: joined}
    if not changed:
        return text, range(len(text))
    indices = [index for index in range(len(text)) if changed.get(index) != ""]
    return "".join([changed.get(index, text[index]) for index in indices]), indices


def _is_under(letter: Box, accent: Box) -> bool:
    is_centred = abs(letter.x - accent.x) < 0.35 * max(letter.width, accent.width)
    return is_centred and abs(letter.y - accent.y) < 0.5 * letter.height
