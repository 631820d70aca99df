"""Text from a font that does not say which letters it draws."""

import re

# What such letters turn into, unless their codes happen to be those of ASCII.
_NO_LETTER = re.compile(r"[\x00\x01\x03-\x08\x0e-\x1f\u2700-\u27bf\ue000-\uf8ff\ufffd]")
_SYMBOL = re.compile(r"[!-/:-@\[-`{-~]")
_WORD = re.compile(r"(?<![^\s(])(?:[A-Z]?[a-z]{3,}|[A-Z]{4,})(?![^\s.,:;)])|[\u0370-\ud7ff]")
_KINDS_OF_SYMBOL = 20
"""Of the 32 in ASCII. Figures, formulas and even code use fewer, or have words between them."""


def is_garbled(text: str) -> bool:
    if len(_NO_LETTER.findall(text)) > max(30, 0.25 * len(text)):
        return True
    symbols = _SYMBOL.findall(text)
    if len(symbols) < 0.15 * len(text) or len(set(symbols)) < _KINDS_OF_SYMBOL:
        return False
    in_words = sum(map(len, _WORD.findall(text)))
    return in_words < 0.03 * len(text)
