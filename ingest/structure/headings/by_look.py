"""Verdicts on lines by their look and place. The plainer the line, the more it takes."""

import re

from ingest.structure.headings.candidates import Candidate
from ingest.structure.headings.series import Series
from ingest.structure.headings.setting import Setting, share
from ingest.structure.typography import ends_sentence, has_columns, looks_like_code
from ingest.values.cues import Cue, Cued
from ingest.values.text import EMAIL, is_japanese, width

_COLONS = (":", "：")
_CAPTION_NUMBER = re.compile(r"\s?(?:[a-z]?[.-]?\d|[:.!]|$)")
_STATEMENT = re.compile(
    r"Copyright\W+(?:c\W+)?\d|(?:You|We|I|It|This|These|Please|If) [a-z].*[^?]$"
)
_CAPITALS = re.compile("[A-Z]{3}")
_FIELD = re.compile(r"[:：]\s*\S")


def declared(series: Series) -> Series:
    """All but the sentences that a heading's tag only makes stand out."""
    return [
        each
        for each in series
        if each.marker
        or not ends_sentence(each.text)
        or each.is_shorter_than(60 if is_japanese(each.text) else 110)
    ]


def ruled(series: Series, _: Setting) -> Series:
    return [each for each in series if each.line.style.rules and _is_ruled_heading(each)]


def emphasised(series: Series, setting: Setting) -> Series:
    """Colour and underlining also mark warnings and links, so they need a habit."""
    if not series[0].emphasis or series[0].line.style.rules:
        return []
    faint = series[0].emphasis in (("coloured",), ("underlined",))
    phrases = [
        each
        for each in series
        if each.is_phrase and each.is_shorter_than(60 if faint else 130)
        if not (each.line.item or each.is_link or each.line.style.align == "right")
        if not _is_caption(each)
    ]
    headings = [each for each in phrases if setting.heads_text(each) and not _is_remark(each)]
    enough = max(2, len(series) * 0.6) if faint else len(phrases) / 2
    return headings if len(headings) >= enough else []


def bold_capitals(series: Series, setting: Setting) -> Series:
    """Two signs at once outweigh a full stop, other bold lines, and headings that are declared."""
    if "bold" not in series[0].emphasis:
        return []
    capitals = [
        each
        for each in series
        if each.text.isupper() and _CAPITALS.search(each.text) and each.whole
        if each.is_shorter_than(60) and not each.is_link
        if not (each.line.item or _is_remark(each) or _is_caption(each))
    ]
    headings = [each for each in capitals if setting.heads_text(each)]
    is_habit = len({each.text for each in headings}) > 2 and len(headings) * 2 > len(capitals)
    return headings if is_habit and share(headings, setting.heads_prose) >= 0.5 else []


def listed(series: Series, setting: Setting) -> Series:
    """Those that a table of contents names; and, if it names most of the series, the rest."""
    marker = series[0].marker
    if (marker and marker.kind == "bullet") or not any(each.listed for each in series):
        return []
    labels = [each for each in series if each.listed or _is_bare_label(each, setting)]
    headings = [
        each
        for each in labels
        if each.listed and each.line.gap and each.is_label(130) and not _leads_in(each)
    ]
    if len(headings) < max(2, len(labels) * 0.4) or share(headings, setting.heads_text) < 0.6:
        return []
    return labels if len(headings) > len(labels) * 0.6 and not marker else headings


def bare(series: Series, setting: Setting) -> Series:
    first, layout = series[0], setting.layout
    if first.marker or first.emphasis or first.line.style.align == "right":
        return []
    if not layout.wrapped and len(setting.headings) > 1:
        return []
    labels = [each for each in series if _is_bare_label(each, setting)]
    known = [each for each in labels if Cued(each.text).equals(Cue.HEADING_WORD)]
    if not layout.wrapped and not layout.is_centred(first.line):
        return known if len(known) > 1 else []  # an author with styles at hand would use them
    if setting.has_sections:
        return (
            _beside_sections(labels, known, setting) if first.line.indent <= setting.margin else []
        )
    return _as_only_sections(labels, known, setting)


def _beside_sections(labels: Series, known: Series, setting: Setting) -> Series:
    """Abstract and References go without numbers, before and after the numbered sections."""
    outdented = [each for each in labels if each.is_outdented]
    first, last = setting.headings[0].start, setting.headings[-1].start
    outside = (each for each in outdented if each.start > last or (known and each.start < first))
    return [each for each in outside if not _leads_in(each)]


def _as_only_sections(labels: Series, known: Series, setting: Setting) -> Series:
    sure = set(known)
    if sum(map(_leads_in, labels)) < max(3, len(labels) * 0.6):  # unless that is the author's style
        labels = [each for each in labels if each in sure or not _leads_in(each)]
    labels = [each for each in labels if not _is_displayed(each, setting)]
    sure.update(each for each in labels if each.is_outdented or setting.heads_prose(each))
    if len(sure) < 2 and not known:
        return []
    is_habit = len(sure) * 2 >= len(labels) or all(each.text.isupper() for each in labels)
    return [each for each in labels if is_habit or each in sure]


def _is_ruled_heading(each: Candidate) -> bool:
    text = each.text
    alone = each.line.gap and (each.following is None or each.is_set_off)
    in_listing = len(each.line.style.rules) > 1 and looks_like_code(text)
    is_data = has_columns(each.words) or text.endswith((";", "{")) or "$Id" in text
    is_text = ends_sentence(text) and not each.is_shorter_than(60)
    return bool(alone) and any(map(str.isalnum, text)) and not (in_listing or is_data or is_text)


def _is_bare_label(each: Candidate, setting: Setting) -> bool:
    text, line = each.text, each.line
    if not line.gap or line.item or not (each.is_set_off or each.is_outdented or text.isupper()):
        return False
    if not text[0].isalnum() or (text[0].islower() and text.isascii()):
        return False
    if _leads_in(each) and (width(text) > 32 or line.indent):
        return False
    above = setting.layout.lines[each.start - 1].text if each.start else ""
    is_example = line.indent and above.endswith((*_COLONS, ",", "、"))
    is_other = (
        EMAIL.search(text[:200])
        or _STATEMENT.match(text)
        or (_FIELD.search(text) and width(text) <= 30)
    )
    return (
        each.is_label(72 if text.isascii() or text.endswith("?") else 50)
        and not (is_example or is_other or each.is_link)
        and not _is_caption(each)
    )


def _leads_in(each: Candidate) -> bool:
    return each.text.endswith(_COLONS) and not each.text.isupper()


def _is_displayed(each: Candidate, setting: Setting) -> bool:
    """Whether it is indented from the text below it, as an example is, or has none."""
    if each.following is None:
        return True
    return each.following.indent < each.line.indent and not setting.layout.is_centred(each.line)


def _is_remark(each: Candidate) -> bool:
    """Emphasis also goes to options, asides and the sentence that leads to a list."""
    leads_in = _leads_in(each) and not each.is_shorter_than(40)
    return leads_in or each.words.startswith(("-", "$", "(", "（", "※"))


def _is_caption(each: Candidate) -> bool:
    cued = Cued(each.words[:30])
    if cued.equals(Cue.STATIONERY, Cue.CLOSING) and not cued.has(Cue.HEADING_WORD):
        return True
    word = cued.opening(Cue.ASIDE)
    return bool(word and _CAPTION_NUMBER.match(cued.folded.partition(word)[2]))
