"""Verdicts on lines with a number or a mark: headings, or the items of a list?"""

from ingest.structure.headings.candidates import Candidate
from ingest.structure.headings.markers import Kind
from ingest.structure.headings.series import Series
from ingest.structure.headings.setting import Setting, share
from ingest.structure.typography import looks_like_code

_BOLD_MARKS = "■◆●【"
_COMMENT_SIGNS = ("//", "--", ";;", "%%", "::", "@@", "!!")


def dotted(series: Series, setting: Setting) -> Series:
    """2.1 is a heading's number if it has a neighbour in the counting; 1.5 hours has none."""
    if not _is(series, "dotted"):
        return []
    in_order = [each for each in series if each.apart and _has_neighbour(each, setting)]
    if share(in_order, lambda each: each.is_phrase) < 0.5:
        return []  # the clauses of a licence
    if share(in_order, setting.heads_text) < 0.3:
        return []
    return [each for each in in_order if each.is_phrase or _is_lone_sentence(each)]


def named(series: Series, setting: Setting) -> Series:
    if not _is(series, "named"):
        return []
    headings = [each for each in series if each.is_phrase and _begins_block(each)]
    return headings if share(headings, setting.heads_text) >= 0.5 else []


def counted(series: Series, setting: Setting) -> Series:
    """Items are sentences, or follow each other closely, or stand indented within a section."""
    if not _is(series, "counted"):
        return []
    first, whole = series[0], [each for each in series if each.whole and each.apart]
    within_section = setting.has_sections and first.line.indent > setting.margin
    if len(series) < 2 or (within_section and not first.emphasis):
        return []
    heading_like = share(series, lambda each: setting.heads_text(each) and each.is_label(72))
    return whole if heading_like >= 0.66 else []


def ornamented(series: Series, setting: Setting) -> Series:
    first = series[0]
    if not _is(series, "ornament") or _is_source_code(series):
        return []
    if setting.has_sections and first.line.indent > setting.margin + 2:
        return []
    labels = [each for each in series if each.is_label(80) and not each.is_link]
    fewest = (
        1 if first.text[0] in _BOLD_MARKS and first.line.gap and setting.heads_prose(first) else 2
    )
    if len(labels) >= max(fewest, len(series) * 0.6) and share(labels, setting.heads_text) >= 0.66:
        return labels
    return _among_items(labels, setting)


def bulleted(series: Series, setting: Setting) -> Series:
    if not _is(series, "bullet") or series[0].line.indent > 2:
        return []
    labels = [each for each in series if each.is_label(72) and each.line.gap]
    if series[0].text[0] == "*" and any(each[0].text.startswith("** ") for each in setting.taken):
        return labels  # an outline in stars
    headings = [each for each in labels if setting.heads_text(each)]
    if setting.has_sections:
        # The text of an item would be indented.
        flush = sum(setting.heads_prose(each) and not each.is_outdented for each in headings)
        return headings if flush >= max(3, len(series) * 0.5) else []
    return headings if len(headings) >= max(2, len(series) * 0.7) else _among_items(labels, setting)


def _is(series: Series, kind: Kind) -> bool:
    first = series[0]
    return first.marker is not None and first.marker.kind == kind and not first.line.style.rules


def _among_items(labels: Series, setting: Setting) -> Series:
    """One mark may serve for headings and for lists: then only those above paragraphs count."""
    headings = [each for each in labels if each.line.gap and setting.heads_prose(each)]
    return headings if len(headings) > 2 and not setting.has_sections else []


def _begins_block(each: Candidate) -> bool:
    """Japanese is typed without blank lines more often than not."""
    return each.line.gap > 0 or not each.text.isascii()


def _is_lone_sentence(each: Candidate) -> bool:
    one = "。" not in each.text[:-1] and not each.words[0].islower()
    return one and each.whole and each.line.gap > 0 and each.is_set_off


def _is_source_code(series: Series) -> bool:
    first = series[0]
    if first.text[0] == "#":  # comments
        return first.line.indent > 0 or share(series, lambda each: each.is_set_off) < 0.5
    if first.text.startswith(_COMMENT_SIGNS):
        above_code = share(
            series, lambda e: bool(e.following and looks_like_code(e.following.text))
        )
        return above_code > 0.3 or share(series, lambda each: each.line.gap > 0) < 0.6
    return first.text[0] in "[<" and share(series, _begins_block) < 0.8  # [sections] and <tags>


def _has_neighbour(each: Candidate, setting: Setting) -> bool:
    *parent, last = each.numbers
    near = ((*parent, last - 1), (*parent, last + 1), tuple(parent), (*each.numbers, 1))
    return not setting.dotted_numbers.isdisjoint(near) or (last == 1 and each.line.gap > 0)
