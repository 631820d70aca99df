"""The numbers that Word shows before paragraphs. The file holds only the rules for them."""

import re
from collections import defaultdict

from docx.document import Document as WordDocument
from docx.opc.constants import RELATIONSHIP_TYPE

from ingest.readers.docx.xml import Element, W, number, value

_LETTERS = {
    "upperLetter": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "lowerLetter": "abcdefghijklmnopqrstuvwxyz",
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "aiueoFullWidth": "アイウエオカキクケコサシスセソタチツテトナニヌネノ",
    "irohaFullWidth": "イロハニホヘトチリヌルヲワカヨタレソツネナラム",
}
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_KANJI_UNITS = ("", *"一二三四五六七八九")
_FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")
_PLACEHOLDER = re.compile(r"%([1-9])")


class Numbering:
    def __init__(self, word: WordDocument) -> None:
        self._lists: dict[str, Element] = {}
        self._rules: dict[tuple[str | None, int], Element] = {}
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str, int]] = set()
        if any(rel.reltype == RELATIONSHIP_TYPE.NUMBERING for rel in word.part.rels.values()):
            root = word.part.numbering_part.element
            self._lists = {each.get(f"{W}numId"): each for each in root.iter(f"{W}num")}
            for scheme in root.iter(f"{W}abstractNum"):
                for rule in scheme.iter(f"{W}lvl"):
                    self._rules[scheme.get(f"{W}abstractNumId"), number(rule.get(f"{W}ilvl"))] = (
                        rule
                    )

    def next_label(self, list_id: str, level: int) -> str | None:
        """Count a paragraph; None if it is in no list. Lists of one scheme share their count."""
        scheme = value(self._lists.get(list_id), "abstractNumId")
        if (rule := self._rules.get((scheme, level))) is None:
            return None
        counts = self._counts[scheme]
        for deeper in [other for other in counts if other > level]:
            del counts[deeper]
        counts[level] = self._restart(list_id, level) or counts.get(level, _start(rule) - 1) + 1
        if value(rule, "numFmt") == "bullet":
            return ""

        def counter(match: re.Match[str]) -> str:
            outer = self._rules.get((scheme, int(match[1]) - 1))
            return _written(counts.get(int(match[1]) - 1, _start(outer)), value(outer, "numFmt"))

        return _PLACEHOLDER.sub(counter, value(rule, "lvlText") or "")

    def _restart(self, list_id: str, level: int) -> int:
        if (list_id, level) in self._begun:
            return 0
        self._begun.add((list_id, level))
        overrides = self._lists[list_id].iter(f"{W}lvlOverride")
        own = (each for each in overrides if number(each.get(f"{W}ilvl")) == level)
        return number(value(next(own, None), "startOverride"))


def _start(rule: Element) -> int:
    return number(value(rule, "start"), 1)


def _written(count: int, series: str | None) -> str:
    tens, units = divmod(count, 10)
    if 0 < count <= len(letters := _LETTERS.get(series or "", "")):
        return letters[count - 1]
    if series in ("upperRoman", "lowerRoman") and 0 < count < 40:
        roman = "X" * tens + _ROMAN_UNITS[units]
        return roman if series == "upperRoman" else roman.lower()
    if series in ("japaneseCounting", "ideographDigital") and 0 < count < 100:
        return (_KANJI_UNITS[tens] if tens > 1 else "") + "十" * bool(tens) + _KANJI_UNITS[units]
    return str(count).translate(_FULL_WIDTH) if series == "decimalFullWidth" else str(count)
