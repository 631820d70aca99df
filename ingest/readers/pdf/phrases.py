"""Words as phrases, which no wide gap divides, and phrases as rows of one height on the page."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from ingest.readers.pdf.geometry import Box, around
from ingest.readers.pdf.words import Word
from ingest.values.runs import Setting, line_joint, written

WIDE_GAP = 0.85
"""In ems. Narrower gaps are spaces between words."""
CJK = re.compile(r"[\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef]")
_NUMBER = re.compile(r"[-+−–△▲(<>$€£¥]{0,3}\.?\d[\d,.]*[%)*]{0,3}")


class Phrase:
    __slots__ = ("box", "size", "text", "words")

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        main = max(words, key=lambda word: word.box.height * word.box.width).box
        self.box = Box(words[0].box.left, main.top, words[-1].box.right, main.bottom)
        self.size = main.height
        self.text = "".join(_texts(words))

    @property
    def bold(self) -> bool:
        return 2 * sum(len(word.text) for word in self.words if word.font.bold) > len(self.text)

    @property
    def is_wordy(self) -> bool:
        """Whether it has enough words to be a line of a paragraph."""
        if self.box.width < 11 * self.size:
            return False
        words = sum(word.text[-1].isalpha() for word in self.words)
        return words >= 4 or len(CJK.findall(self.text)) >= 9


class Row:
    """Phrases side by side, from the left."""

    __slots__ = ("box", "phrases", "size")

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self.phrases = sorted(phrases, key=lambda phrase: phrase.box.left)
        main = max(self.phrases, key=lambda phrase: phrase.box.width * phrase.size)
        whole = around(phrase.box for phrase in self.phrases)
        self.box = Box(whole.left, main.box.top, whole.right, main.box.bottom)
        self.size = main.size

    @property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)


def phrases_of(words: Sequence[Word]) -> Iterator[Phrase]:
    """Words that are drawn one after the other and stand close together."""
    gaps = [_gap(a, b) for a, b in pairwise(words)]
    start = 0
    for index, gap in enumerate(gaps):
        a, b = words[index], words[index + 1]
        if gap is None or not (_is_space(gap, a, b) or _is_stretched_space(gaps, words, index)):
            yield Phrase(words[start : index + 1])
            start = index + 1
    if words:
        yield Phrase(words[start:])


def rows_of(phrases: Iterable[Phrase], *, rejoin: bool = True) -> list[Row]:
    """From the top. Phrases that touch, though they were drawn apart, become one."""
    groups: list[list[Phrase]] = []
    main = Box(0, 0, 0, 0)
    for phrase in sorted(phrases, key=lambda phrase: phrase.box.y):
        if groups and _on_one_line(main, phrase.box):
            groups[-1].append(phrase)
            main = phrase.box if main.height < 0.85 * phrase.size < 1.6 * main.height else main
        else:
            groups.append([phrase])
            main = phrase.box
    return [Row(_rejoined(group) if rejoin else group) for group in groups]


def join_lines(lines: Iterable[str]) -> str:
    """Wrapped lines as one text. Japanese wraps without a space, and so does a hyphen."""
    text = ""
    for line in lines:
        hyphenated = text.endswith("-") and text[-2:-1].isalnum()
        tight = not text or hyphenated or (CJK.match(text[-1]) and CJK.match(line))
        text += line if tight else line_joint(text[-80:], line) + line
    return text


def _on_one_line(a: Box, b: Box) -> bool:
    smaller, larger = sorted((a.height, b.height))
    return a.shared_height(b) > (0.35 if smaller < 0.85 * larger else 0.62) * smaller


def _gap(a: Word, b: Word) -> float | None:
    """In ems; None unless the second follows the first on its line."""
    left, top, right, bottom = a.box
    next_left, next_top, _, next_bottom = b.box
    if next_left < left or (abs(next_bottom - bottom) > 0.1 and not _on_one_line(a.box, b.box)):
        return None
    return (next_left - right) / max(bottom - top, next_bottom - next_top)


def _is_space(gap: float, a: Word, b: Word) -> bool:
    if gap <= 0.42:
        return True
    between_numbers = _NUMBER.fullmatch(a.text) and _NUMBER.fullmatch(b.text)
    return gap <= WIDE_GAP and not between_numbers


def _is_stretched_space(gaps: Sequence[float | None], words: Sequence[Word], index: int) -> bool:
    """Justified text has equal gaps between words of unequal width; columns do not."""
    gap, a, b = gaps[index], words[index], words[index + 1]
    if gap is None or gap > 2.2 or not (a.text[0].isalpha() or b.text[0].isalpha()):
        return False
    near = [other for other in gaps[max(index - 2, 0) : index + 3] if other is not None]
    equal = sum(abs(other - gap) < 0.03 for other in near)
    unequal_words = abs(a.box.width - b.box.width) > 0.1 or len(a.text) > 2
    return equal >= 3 and unequal_words and not a.font.monospaced


def _rejoined(phrases: list[Phrase]) -> list[Phrase]:
    joined: list[Phrase] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.box.left):
        gap = _gap(joined[-1].words[-1], phrase.words[0]) if joined else None
        if gap is not None and -0.3 < gap < 0.3:
            joined[-1] = Phrase([*joined[-1].words, *phrase.words])
        else:
            joined.append(phrase)
    return joined


def _texts(words: Sequence[Word]) -> Iterator[str]:
    base = words[0]
    is_mark = len(words) > 1 and _touch(base, words[1]) and _shift(base, words[1]) is Setting.RAISED
    yield _written(base, Setting.RAISED if is_mark else Setting.PLAIN)
    for before, word in pairwise(words):
        if _touch(before, word) and (shift := _shift(word, base)):
            yield _written(word, shift)
        else:
            yield _space(before, word) + _written(word)
            base = word


def _touch(a: Word, b: Word) -> bool:
    return b.box.left - a.box.right < 0.2 * max(a.box.height, b.box.height)


def _space(before: Word, word: Word) -> str:
    gap = (word.box.left - before.box.right) / before.box.height
    if CJK.match(before.text[-1]) and CJK.match(word.text):
        return " " if gap > 0.6 else ""
    narrowest = -0.1 if before.text[-1] == "f" else 0.08  # an f hangs over the space after it
    return " " if gap > 0.3 or (word.after_space and gap > narrowest) else ""


def _shift(word: Word, base: Word) -> Setting:
    """How a small word stands against a larger one."""
    size = base.box.height
    follows_an_initial = len(base.text) == 1 and word.box.height < 0.55 * size
    if word.box.height >= 0.85 * size or (follows_an_initial and word.text[0].isalpha()):
        return Setting.PLAIN
    lift = (base.box.bottom - word.box.bottom) / size
    if lift > 0.25:
        return Setting.RAISED
    return Setting.LOWERED if lift < -0.03 and not word.after_space else Setting.PLAIN


def _written(word: Word, setting: Setting = Setting.PLAIN) -> str:
    return written(word.text, setting | Setting.STRUCK if word.is_struck else setting)
