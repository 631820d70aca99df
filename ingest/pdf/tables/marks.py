"""Texts that tell what a row is: captions, notes, bullets, leaders and values."""

import re
from dataclasses import replace
from itertools import groupby

from ingest.pdf.phrases import Phrase
from ingest.pdf.words import Word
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
_LEADER = re.compile(r"(?:[.·…‥]\s?){4,}|…{2,}|[-_=─]{5,}")
_LEADER_MARKS = ".·…‥-_=─"


def is_caption(text: str) -> bool:
    return bool(TABLE_CAPTION.match(text) or FIGURE_CAPTION.match(text))


def is_value(text: str) -> bool:
    """A number with at most a short unit, or a mark for a missing one: no part of a longer text."""
    kind = look(text).kind
    return kind == "nothing" or (kind != "text" and sum(map(str.isalpha, text)) <= 4)


def without_leaders(phrase: Phrase) -> list[Phrase]:
    """What stands before and after a row of dots, or beside a rule that is typed."""
    if not _LEADER.search(phrase.text):
        return [phrase]
    words = [part for word in phrase.words for part in _around_leader(word)]
    runs = groupby(words, key=lambda word: bool(word.text.strip(_LEADER_MARKS)))
    return [Phrase(list(run)) for is_text, run in runs if is_text]


def _around_leader(word: Word) -> list[Word]:
    if not (leader := _LEADER.search(word.text)):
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
