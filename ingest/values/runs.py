"""Runs of text that are raised, lowered, struck out or hidden, or broken over lines.

A reader says how a run is set, and `written` puts that into the characters, so that it lasts
through any joining and splitting: 10³, H₂O, and a stroke over each letter that is struck out.
"""

import re
from collections.abc import Iterable
from enum import IntFlag
from itertools import groupby

from ingest.values.characters import LOWERED, RAISED, RAISED_DIGITS, legible
from ingest.values.text import CJK


class Setting(IntFlag):
    PLAIN = 0
    RAISED = 1
    LOWERED = 2
    STRUCK = 4
    HIDDEN = 8


STROKE = "\u0336"

_STRUCK = re.compile(rf"\S{STROKE}(?:\s*+\S{STROKE})*+")
_SEEN = re.compile(rf"[^\s{STROKE}](?!{STROKE})")
_SIGNS = r"[-−–+=(),./*∗＊※⋆†‡§¶ ]"
_NOTE_OR_POWER = re.compile(rf"(?:{_SIGNS}|\d{{1,3}}(?!\d)|[a-pr-z]{{1,2}}(?![a-z]))++", re.ASCII)
_INDEX = re.compile(rf"(?:{_SIGNS}|\d{{1,3}}(?!\d))++", re.ASCII)
_WORD_ENDINGS = {"st", "nd", "rd", "th", "er", "re", "ère", "ème", "me", "lle"}
_SYMBOLS = {"TM": "™", "SM": "℠"}
_HALF_WIDTH = str.maketrans("０１２３４５６７８９", "0123456789")
_NOTE = rf"[{RAISED_DIGITS}ᵃᵇᶜᵈᵉᶠᵍʰ⁽⁾∗†‡]"
_NOTE_MARKS = re.compile(
    rf"(?={_NOTE})(?:(?<=[^\W\d_{RAISED_DIGITS}]{{3}})(?<![ckm]m)|(?<=\b[A-Z][a-z])|(?<=[{CJK}]))"
    rf"{_NOTE}(?:,?(?:{_NOTE}|\*))*+(?![⁺⁻\w])"
)


def written(text: str, setting: Setting) -> str:
    text = legible(text)
    if not setting:
        return text
    if Setting.HIDDEN in setting:
        return ""
    if Setting.RAISED in setting:
        text = _raised(text)
    elif Setting.LOWERED in setting and _INDEX.fullmatch(text):
        text = text.translate(LOWERED)
    return _SEEN.sub(rf"\g<0>{STROKE}", text) if Setting.STRUCK in setting else text


def written_together(runs: Iterable[tuple[str, Setting]]) -> list[str]:
    """A text for each run. Neighbours that are set alike are one run, which the first holds."""
    texts: list[str] = []
    for setting, group in groupby(runs, lambda run: run[1]):
        parts = [text for text, _ in group]
        if setting & (Setting.RAISED | Setting.LOWERED):
            parts = ["".join(parts), *[""] * (len(parts) - 1)]
        texts += (written(part, setting) for part in parts)
    return texts


def _raised(text: str) -> str:
    """What has no raised form is kept apart from the word or the number before it."""
    if text.strip() in _WORD_ENDINGS:
        return text
    if _NOTE_OR_POWER.fullmatch(narrow := text.translate(_HALF_WIDTH)):
        return narrow.translate(RAISED)
    if not text[:1].isalnum():
        return text
    return _SYMBOLS.get(text) or (f"^{text}" if len(text.strip()) < 3 else f" {text}")


def standing(text: str) -> str:
    """Without what is struck out. Values are taken from this."""
    if STROKE not in text:
        return text
    pieces = _STRUCK.split(text)
    kept = pieces[:1]
    for piece in filter(None, pieces[1:]):
        kept.append(piece.lstrip(" ") if kept[-1][-1:] in ("", " ") else piece)
    return "".join(kept).strip()


def in_full(text: str) -> str:
    """With what is struck out between tildes, as in Markdown: ~~500~~ 412."""
    if STROKE not in text:
        return text
    return _STRUCK.sub(lambda struck: f"~~{struck[0].replace(STROKE, '')}~~", text)


def without_note_marks(text: str) -> str:
    """Without the marks of notes after words and names. A power stays: 10³, cm²."""
    return text if text.isascii() else _NOTE_MARKS.sub("", text)


def joined_lines(lines: Iterable[str]) -> str:
    """The lines of a cell as one text. A space could join two numbers, so there the break stays."""
    parts: list[str] = []
    for line in filter(None, (" ".join(line.split()) for line in lines)):
        if parts:
            parts.append(line_joint(parts[-1], line))
        parts.append(line)
    return "".join(parts)


def line_joint(above: str, below: str) -> str:
    return "\n" if standing(above)[-1:].isdigit() and standing(below)[:1].isdigit() else " "
