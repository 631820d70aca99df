"""Texts that tell what a row is: captions, notes, bullets, leaders and values."""

import re
from dataclasses import replace
from itertools import groupby

from ingest.readers.pdf.geometry import Box
from ingest.readers.pdf.phrases import Phrase, Row
from ingest.readers.pdf.words import Word
from ingest.tables.likeness import look

_NUMBERING = r"\s*(?:[A-Z]{0,3}[-.]?\s?[\d０-９]|[IVX]+\b|[A-Z]\b|[ⅠⅡⅢⅣⅤ]|[.:：])"
TABLE_CAPTION = re.compile(
    rf"[【\[(（]?(?:(?:(?:Appendix|Annex|Supplementary) )?"
    r"(?i:table|tab\.|exhibit|schedule)|[別付図]?表)"
    rf"{_NUMBERING}|第\s?[\d０-９\-－]+\s?表"
)
FIGURE_CAPTION = re.compile(
    rf"[【\[(（]?(?:(?i:figure|fig\.|chart|graph|diagram)|図){_NUMBERING}|第\s?[\d０-９\-－]+\s?図"
)
NOTE = re.compile(
    r"(?i:sources?|notes?|abbreviations?)\s?[:.]|[(（]?(?:注|出典|出所|資料)[\d０-９]?[)）:：]|※"
)
BULLET = re.compile(r"[•◦▪■□●○◆◇‣·・*\-–—►➢✓§o\ue000-\uf8ff]")
ENUMERATOR = re.compile(
    r"[(\[（]?(?:\d{1,3}|[a-zA-Z]|[ivx]{1,4})[.)\]）]|[①-⑳]|\d+(?:\.\d+){2,}\.?"
)
CURRENCY = re.compile(r"[$€£¥]")
LEADER = re.compile(r"(?:[.·…‥]\s?){4,}|…{2,}")
_LEADER_MARKS = ".·…‥"


def is_caption(text: str) -> bool:
    return bool(TABLE_CAPTION.match(text) or FIGURE_CAPTION.match(text))


def is_label(text: str) -> bool:
    """A bullet, or an item's number."""
    return bool(BULLET.fullmatch(text) or ENUMERATOR.fullmatch(text))


def is_value(text: str) -> bool:
    """A number with at most a short unit, or a mark for a missing one: no part of a longer text."""
    kind = look(text).kind
    return kind == "nothing" or (
        kind != "text" and text[-1] != "-" and sum(map(str.isalpha, text)) <= 4
    )


def is_number(text: str) -> bool:
    """A value that is there, and is no year."""
    return look(text).kind == "number" and is_value(text)


def has_cells(row: Row) -> bool:
    """Whether a wide gap parts a line, and not only after its bullet or number."""
    return len(row.phrases) > (2 if is_label(row.phrases[0].text) else 1)


def interrupts(row: Row, lane: Box) -> bool:
    """Whether a line is a caption, a note or prose, and so in no table."""
    if is_caption(row.text) or NOTE.match(row.text):
        return True
    last = row.phrases[-1]
    fills_lane = (
        last.box.left < lane.left + 0.15 * lane.width and last.box.width > 0.62 * lane.width
    )
    return fills_lane and last.is_wordy and not has_cells(row)


def without_leaders(phrase: Phrase) -> list[Phrase]:
    """What stands before and after a row of dots."""
    if not LEADER.search(phrase.text):
        return [phrase]
    words = [part for word in phrase.words for part in _around_leader(word)]
    runs = groupby(words, key=lambda word: bool(word.text.strip(_LEADER_MARKS)))
    return [Phrase(list(run)) for is_text, run in runs if is_text]


def _around_leader(word: Word) -> list[Word]:
    if not (leader := LEADER.search(word.text)):
        return [word]
    before, after = word.text[: leader.start()], word.text[leader.end() :]
    box = word.box
    letter = max(0.5 * box.height, box.width / len(word.text))
    return [
        replace(
            word,
            text=before,
            box=box._replace(right=min(box.right, box.left + letter * len(before))),
        ),
        replace(word, text=leader[0]),
        replace(
            word, text=after, box=box._replace(left=max(box.left, box.right - letter * len(after)))
        ),
    ]
