"""Which series are headings. The plainer the sign, the more it takes."""

import re
from collections.abc import Callable, Sequence

from ingest.structure.cues import Cue, Cued
from ingest.structure.headings.candidates import Candidate
from ingest.structure.headings.series import Series, look
from ingest.structure.layout import Layout
from ingest.structure.typography import (
    EMAIL,
    ends_sentence,
    has_columns,
    is_japanese,
    looks_like_code,
    width,
)

_CAPTION_NUMBER = re.compile(r"\s?(?:[a-z]?[.-]?\d|[:.!]|$)")
_NOTICE = re.compile(
    r"Copyright\W+(?:[cC]\W+)?\d|(?:You|We|I|It|This|These|Please|If) [a-z].*[^?]$"
)
_FIELD = re.compile(r"[:：]\s*\S|^[(（\"“「『※]")


def choose_headings(layout: Layout, all_series: Sequence[Series]) -> list[Series]:
    judge = _Judge(layout, all_series)
    judge.take(judge.declared)
    declared = len(judge.starts)
    for verdict in (judge.ruled, judge.dotted, judge.named, judge.counted, judge.emphasised):
        judge.take(verdict, declared)
    for verdict in (judge.ornamented, judge.listed, judge.bare, judge.bulleted):
        judge.take(verdict, declared)
    return judge.taken


class _Judge:
    def __init__(self, layout: Layout, all_series: Sequence[Series]) -> None:
        self.taken: list[Series] = []
        self.starts: dict[int, Candidate] = {}
        self._layout = layout
        self._undecided = list(all_series)
        self._at = {each.start: each for series in all_series for each in series}
        self._numbers = {
            each.marker.numbers
            for each in self._at.values()
            if each.marker and each.marker.kind == "dotted"
        }
        self._margins: set[int] = set()
        self._chapters: set[tuple[int, int]] = set()

    def take(self, verdict: Callable[[Series], Series], declared: int = 0) -> None:
        """An author who declares headings seldom makes others by hand, unless far more of them."""
        fewest = declared + 1 if declared > 2 else 1
        verdicts = [
            (series, verdict(series)) for series in self._undecided if len(series) >= fewest
        ]
        self._undecided = [series for series, headings in verdicts if not headings]
        for _, headings in verdicts:
            if len(headings) >= fewest:
                self.taken.append(headings)
                self.starts.update((each.start, each) for each in headings)
                self._margins.update(each.line.indent for each in headings)

    def declared(self, series: Series) -> Series:
        if series[0].line.level is None:
            return []
        # Heading tags are also used to make a sentence stand out.
        return [
            each
            for each in series
            if not ends_sentence(each.text)
            or each.marker
            or each.is_shorter_than(60 if is_japanese(each.text) else 110)
        ]

    def ruled(self, series: Series) -> Series:
        if not series[0].line.style.rules:
            return []
        return [
            each
            for each in series
            if each.line.gap
            and (each.following is None or each.following.gap)
            and any(map(str.isalnum, each.text))
            and not (
                has_columns(each.words) or each.text.endswith((";", "{")) or "$Id" in each.text
            )
            and not (len(each.line.style.rules) > 1 and looks_like_code(each.text))
            and (not ends_sentence(each.text) or each.is_shorter_than(60))
        ]

    def dotted(self, series: Series) -> Series:
        if not _is(series, "dotted"):
            return []
        in_order = [each for each in series if each.apart and self._has_neighbour(each)]
        if _share(in_order, lambda each: each.is_phrase) < 0.5:
            return []
        if _share(in_order, self._heads_text) < 0.3:
            return []
        return [
            each
            for each in in_order
            if each.is_phrase
            or (each.whole and each.line.gap and self._is_set_off(each) and _is_one_sentence(each))
        ]

    def named(self, series: Series) -> Series:
        if not _is(series, "named"):
            return []
        headings = [each for each in series if each.is_phrase and self._stands_alone(each)]
        return headings if _share(headings, self._heads_text) >= 0.5 else []

    def counted(self, series: Series) -> Series:
        if not _is(series, "counted"):
            return []
        whole = [each for each in series if each.whole and each.apart]
        if self._are_chapters(series):
            return whole
        first = series[0]
        if len(series) < 2 or (not first.emphasis and self._lies_within_sections(first)):
            return []
        heads = _share(series, lambda each: self._heads_text(each) and self._is_label(each, 72))
        return whole if heads >= 0.66 else []

    def emphasised(self, series: Series) -> Series:
        if not series[0].emphasis or series[0].line.style.rules:
            return []
        faint = series[0].emphasis in (("coloured",), ("underlined",))
        phrases = [
            each
            for each in series
            if each.is_phrase
            and each.is_shorter_than(60 if faint else 130)
            and not (each.line.item or _is_link(each) or _is_caption(each))
            and each.line.style.align != "right"
        ]
        headings = [each for each in phrases if self._heads_text(each) and not _is_remark(each)]
        if faint and (len(headings) < 2 or len(headings) < len(series) * 0.6):
            return []
        return headings if len(headings) * 2 >= len(phrases) else []

    def ornamented(self, series: Series) -> Series:
        if not _is(series, "ornament"):
            return []
        headings = [each for each in series if self._is_label(each, 80) and not _is_link(each)]
        first = series[0]
        fewest = (
            1 if first.text[0] in "■◆●【" and first.line.gap and self._heads_prose(first) else 2
        )
        if len(headings) < fewest or _share(headings, self._heads_text) < 0.66:
            return []
        if first.line.indent > min(self._margins, default=4) + 2 and len(self.starts) > 2:
            return []
        if first.text[0] == "#" and (first.line.indent or _share(series, self._is_set_off) < 0.5):
            return []  # comments
        if first.text[0] in "[<" and _share(series, self._stands_alone) < 0.8:
            return []  # the sections of a configuration file
        return headings if len(headings) >= len(series) * 0.6 else []

    def listed(self, series: Series) -> Series:
        if _is(series, "bullet"):
            return []
        if not any(each.listed for each in series):
            return []
        labels = [each for each in series if each.listed or self._is_bare_label(each)]
        headings = [
            each
            for each in labels
            if each.listed and each.line.gap and self._is_label(each, 130) and each.text[-1] != ":"
        ]
        if len(headings) < max(2, len(labels) * 0.4) or _share(headings, self._heads_text) < 0.6:
            return []
        if _share(headings, lambda each: each.text[0].islower()) > 0.5:
            return []
        return labels if len(headings) > len(labels) * 0.6 and not series[0].marker else headings

    def bare(self, series: Series) -> Series:
        first = series[0]
        if first.marker or first.emphasis or first.line.style.align == "right":
            return []
        if not self._layout.wrapped and len(self.starts) > 1:
            return []
        labels = [each for each in series if self._is_bare_label(each)]
        known = [each for each in labels if Cued(each.text).equals(Cue.HEADING_WORD)]
        if not self._layout.wrapped and not self._layout.is_centred(first.line):
            return known if len(known) > 1 else []
        outdented = [each for each in labels if self._is_outdented(each)]
        if len(self.starts) > 2:
            return self._beside_sections(first, outdented, known)
        return self._without_sections(series, labels, outdented, known)

    def bulleted(self, series: Series) -> Series:
        if not _is(series, "bullet") or series[0].line.indent > 2:
            return []
        labels = [each for each in series if self._is_label(each, 72) and each.line.gap]
        headings = [each for each in labels if self._heads_text(each)]
        if series[0].text[0] == "*" and any(e.text.startswith("** ") for e in self.starts.values()):
            return labels  # an outline in stars
        if len(self.starts) > 2:
            # The text of an item would be indented.
            flush = sum(
                self._heads_prose(each) and not self._is_outdented(each) for each in headings
            )
            return headings if flush >= max(3, len(series) * 0.5) else []
        return headings if len(headings) >= max(2, len(series) * 0.7) else []

    def _beside_sections(self, first: Candidate, outdented: Series, known: Series) -> Series:
        """Abstract and References go without numbers, at the margin of the numbered headings."""
        if first.line.indent > min(self._margins):
            return []
        numbered = [each.start for each in self.starts.values()]
        start, end = min(numbered), max(numbered)
        capitals = first.text.isupper() and len(outdented) > 2
        return [
            each
            for each in outdented
            if (capitals and each.text.isupper())
            or (
                not start < each.start < end
                and (known or each.start > end)
                and each.text[-1] not in ":："
            )
        ]

    def _without_sections(
        self, series: Series, labels: Series, outdented: Series, known: Series
    ) -> Series:
        chosen = {*outdented, *known, *filter(self._heads_prose, labels)}
        if series[0].line.indent and not self._layout.is_centred(series[0].line):
            chosen = {each for each in chosen if not self._is_displayed(each)}
        lead_ins = {
            each for each in labels if each.text.endswith((":", "：")) and not each.text.isupper()
        }
        if len(lead_ins) < max(3, len(labels) * 0.6):  # unless the colon is this author's style
            labels = [each for each in labels if each not in lead_ins or each in known]
            chosen.intersection_update(labels)
        if len(chosen) < 2 and not known:
            return []
        if series[0].text.isupper() or len(chosen) * 2 >= len(labels):
            return [each for each in labels if each in chosen or not self._is_displayed(each)]
        return [each for each in labels if each in chosen]

    def _has_neighbour(self, each: Candidate) -> bool:
        assert each.marker
        *parent, last = numbers = each.marker.numbers
        near = ((*parent, last - 1), (*parent, last + 1), tuple(parent), (*numbers, 1))
        return any(other in self._numbers for other in near) or (last == 1 and each.line.gap > 0)

    def _are_chapters(self, series: Series) -> bool:
        """Whether 2 is followed by 2.1."""
        ends = [*(each.start for each in series[1:]), len(self._layout.lines)]
        for each, end in zip(series, ends, strict=True):
            below = next((self.starts[i] for i in range(each.end, end) if i in self.starts), None)
            if below and below.marker and each.marker and below.marker.kind == "dotted":
                chapter, *rest = below.marker.numbers
                if abs(chapter) == each.marker.numbers[0] and rest in ([0], [1]) and each.is_phrase:
                    return each.line.indent <= below.line.indent or bool(each.emphasis)
        return False

    def _lies_within_sections(self, each: Candidate) -> bool:
        return len(self.starts) > 2 and each.line.indent > min(self._margins)

    def _heads_text(self, each: Candidate) -> bool:
        """Whether something other than its next sibling follows."""
        if each.following is None:
            return False
        below = self._at.get(each.end)
        if below and look(below) == look(each):
            return False
        return each.following.indent >= each.line.indent or each.line.gap > 0

    def _heads_prose(self, each: Candidate) -> bool:
        """Whether running text follows, at once or after a subheading."""
        lines = self._layout.lines
        if each.end < len(lines) and self._layout.is_prose(each.end):
            return not lines[each.end].text[0].islower() or is_japanese(each.text)
        return False

    def _is_set_off(self, each: Candidate) -> bool:
        return each.following is not None and each.following.gap > 0

    def _is_outdented(self, each: Candidate) -> bool:
        return each.following is not None and each.following.indent > each.line.indent

    def _is_displayed(self, each: Candidate) -> bool:
        """Whether it is indented from the text around it, as an example is."""
        below = each.following
        return below is None or (
            below.indent < each.line.indent and not self._layout.is_centred(each.line)
        )

    def _stands_alone(self, each: Candidate) -> bool:
        return each.line.gap > 0 or not each.text.isascii()

    def _is_label(self, each: Candidate, columns: int) -> bool:
        return (
            each.is_phrase
            and each.is_shorter_than(columns)
            and not looks_like_code(each.words.strip("=-#* "))
        )

    def _is_bare_label(self, each: Candidate) -> bool:
        text = each.text
        if not each.line.gap or each.line.item or not each.whole:
            return False
        if not (self._is_set_off(each) or self._is_outdented(each) or text.isupper()):
            return False
        if not text[0].isalnum() or (text[0].islower() and text.isascii()):
            return False
        if (
            text.endswith((":", "："))
            and (width(text) > 32 or each.line.indent)
            and not text.isupper()
        ):
            return False
        above = self._layout.lines[each.start - 1].text if each.start else ""
        return (
            self._is_label(each, 72 if text.isascii() or text.endswith("?") else 50)
            and not (above.endswith((":", "：", ",", "、")) and each.line.indent)
            and not (
                EMAIL.search(text) or _NOTICE.match(text) or _is_caption(each) or _is_link(each)
            )
            and (not _FIELD.search(text) or width(text) > 30)
        )


def _is(series: Series, kind: str) -> bool:
    first = series[0]
    return first.marker is not None and first.marker.kind == kind and not first.line.style.rules


def _share(series: Series, test: Callable[[Candidate], bool]) -> float:
    return sum(map(test, series)) / len(series) if series else 0


def _is_remark(each: Candidate) -> bool:
    """Emphasis also goes to options, asides and the sentence that leads to a list."""
    leads_in = each.text.endswith((":", "：")) and not each.is_shorter_than(40)
    return leads_in or each.words.startswith(("-", "$", "(", "（", "※"))


def _is_one_sentence(each: Candidate) -> bool:
    return "。" not in each.text[:-1] and not each.words[0].islower()


def _is_link(each: Candidate) -> bool:
    return sum(len(anchor.text) for anchor in each.line.anchors) > len(each.words) * 0.8


def _is_caption(each: Candidate) -> bool:
    cued = Cued(each.words[:30])
    if cued.equals(Cue.STATIONERY, Cue.CLOSING) and not cued.has(Cue.HEADING_WORD):
        return True
    word = cued.opening(Cue.ASIDE)
    return bool(word and _CAPTION_NUMBER.match(cued.folded.partition(word)[2]))
