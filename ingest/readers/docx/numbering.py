"""The numbers that Word shows before paragraphs. The file holds only the rules for them."""

import re
from collections import defaultdict

from ingest.readers.docx.styles import Styles
from ingest.readers.docx.xml import W, number, value
from ingest.readers.zipped_xml import Element
from ingest.structure.counters import counter

_SERIES: dict[str | None, str] = {
    "upperLetter": "upper-alpha",
    "lowerLetter": "lower-alpha",
    "upperRoman": "upper-roman",
    "lowerRoman": "lower-roman",
    "decimalEnclosedCircle": "circled-decimal",
    "decimalFullWidth": "fullwidth-decimal",
    "aiueoFullWidth": "katakana",
    "irohaFullWidth": "katakana-iroha",
    "japaneseCounting": "japanese-informal",
    "ideographDigital": "japanese-informal",
}
_PLACEHOLDER = re.compile(r"%([1-9])")


class Numbering:
    def __init__(self, root: Element, styles: Styles) -> None:
        self._styles = styles
        self._lists = {each.get(f"{W}numId"): each for each in root.iter(f"{W}num")}
        self._schemes = {
            each.get(f"{W}abstractNumId"): each for each in root.iter(f"{W}abstractNum")
        }
        self._of_styles = {value(each, "styleLink"): each for each in self._schemes.values()}
        self._counts: dict[Element, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str, int]] = set()

    def next_label(self, list_id: str, level: int) -> str | None:
        """Count a paragraph; None if it is in no list. Lists of one scheme share their count."""
        if (scheme := self._scheme(list_id)) is None:
            return None
        # A list may have its own rule for a level, in its scheme's place.
        levels = (*scheme.iter(f"{W}lvl"), *self._lists[list_id].iter(f"{W}lvl"))
        rules = {number(each.get(f"{W}ilvl")): each for each in levels}
        if (rule := rules.get(level)) is None:
            return None
        counts = self._counts[scheme]
        for deeper in [other for other in counts if other > level]:
            del counts[deeper]
        counts[level] = self._restart(list_id, level) or counts.get(level, _start(rule) - 1) + 1
        if value(rule, "numFmt") == "bullet":
            return ""

        def written(match: re.Match[str]) -> str:
            outer = rules.get(depth := int(match[1]) - 1)
            series = _SERIES.get(value(outer, "numFmt"), "decimal")
            return counter(counts.get(depth, _start(outer)), series)

        return _PLACEHOLDER.sub(written, value(rule, "lvlText") or "")

    def _scheme(self, list_id: str) -> Element:
        """It may only name a list style, whose own scheme has the rules."""
        scheme = self._own_scheme(list_id)
        if not (style := value(scheme, "numStyleLink")):
            return scheme
        if style in self._of_styles:
            return self._of_styles[style]
        return self._own_scheme(self._styles.get(None, (style,), "pPr/numPr/numId"))

    def _own_scheme(self, list_id: str | None) -> Element:
        return self._schemes.get(value(self._lists.get(list_id), "abstractNumId"))

    def _restart(self, list_id: str, level: int) -> int:
        if (list_id, level) in self._begun:
            return 0
        self._begun.add((list_id, level))
        overrides = self._lists[list_id].iter(f"{W}lvlOverride")
        own = (each for each in overrides if number(each.get(f"{W}ilvl")) == level)
        return number(value(next(own, None), "startOverride"))


def _start(rule: Element) -> int:
    return number(value(rule, "start"), 1)
