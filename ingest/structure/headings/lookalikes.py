"""Series that look like headings and are none: rows, fields, terms and a change log's entries."""

import re

from ingest.structure.headings.candidates import Candidate
from ingest.structure.headings.series import Series
from ingest.structure.headings.setting import Setting, share
from ingest.structure.typography import ends_sentence
from ingest.values.cues import Cue, Cued
from ingest.values.dates import find_dates
from ingest.values.text import EMAIL, fold

_SIDES = "|│┃║｜┌┏├┣┠└┗"
_FIELD = re.compile(r"[\[【〔<《]?(?P<label>[^\]】〕>》:]{1,16})(?:[\]】〕>》:]+ ?(?P<value>.*))?")
_FIELD_LABELS = (
    *(Cue.ADDRESSEE_LABEL, Cue.CREATOR_LABEL, Cue.TITLE_LABEL, Cue.DATE_LABEL, Cue.EVENT_LABEL),
    *(Cue.CONTACT, Cue.MAIL_HEADER, Cue.FIELD_LABEL),
)
_VERSION = re.compile(
    r"(?i:\bv|\bver\.? ?|version |release |\(|^|(?<=\d) )\d+\.\d+(?![\d/-]*\.\d{4})"
)
_RELEASE = re.compile(r"\W*(?i:v|ver\.? ?|version |released? )\d+\.\d")
_IDENTIFIER = re.compile(r"[a-z][A-Z]|\w_\w|\w\(| \[|^[\\'@^$]")
_DATE_COLUMNS = 40


def without_lookalikes(series: Series, setting: Setting) -> Series:
    """For the series that a verdict took. Those with an outline's numbers are above suspicion."""
    series = [each for each in series if not _is_row(each, setting)]
    if not series or _are_log_entries(series, setting):
        return []
    if series[0].numbers or series[0].line.style.rules:
        return series
    fields = {each for each in series if _is_field(each, setting)}
    if len(fields) * 2 > len(series) or _are_terms(series, setting):
        return [each for each in series if each not in fields and _heads_section(each, setting)]
    return [each for each in series if each not in fields]


def _heads_section(each: Candidate, setting: Setting) -> bool:
    return Cued(each.words).equals(Cue.HEADING_WORD) and setting.heads_prose(each)


def _is_row(each: Candidate, setting: Setting) -> bool:
    """A box around one phrase may be a heading; one that is joined to more drawing is not."""
    if each.text[0] in _SIDES:
        return True
    if len(each.line.style.rules) < 2:
        return False
    lines = setting.layout.lines
    beside = (*lines[max(each.start - 1, 0) : each.start], *lines[each.end : each.end + 1])
    near = (line for line in beside if abs(line.number - each.line.number) <= 2)
    return any(line.text[0] in _SIDES or line.text in "v^↓↑▼" for line in near) or any(
        side in each.text for side in _SIDES
    )


def _is_field(each: Candidate, setting: Setting) -> bool:
    """A label with a value beside or below it, where a heading would have a paragraph."""
    field = _FIELD.fullmatch(fold(each.words))
    if not field or (field["value"] is None and each.text[0] not in "【[［〔＜<《"):
        return False
    is_known = Cued(field["label"]).equals(*_FIELD_LABELS)
    if field["value"] and is_known:
        return True
    if setting.heads_prose(each) or Cued(field["label"]).equals(Cue.HEADING_WORD):
        return False
    return is_known or bool(field["value"] and each.marker and not each.is_set_off)


def _are_terms(series: Series, setting: Setting) -> bool:
    """They stand beside what defines them, or hang over it in a list that a text leads to."""
    if share(series, _is_in_a_row_of_cells) > 0.6:
        return True
    hanging = [each for each in series if each.is_outdented and not each.is_set_off]
    if len(hanging) < len(series) * 0.6:
        return False
    if share(series, lambda each: bool(_IDENTIFIER.search(each.words))) > 0.5:
        return True
    first = hanging[0]
    above = setting.layout.lines[first.start - 1] if first.start else first.line
    leads_in = above.text.endswith((":", "：")) and above.indent <= first.line.indent
    return leads_in and above is not first.line and not first.text.isupper()


def _is_in_a_row_of_cells(each: Candidate) -> bool:
    cell = each.line.block
    if cell is None or cell.tag != "td" or len(cell.text(strip=True)) > 5 * len(each.text) + 40:
        return False
    beside = cell.next
    while beside is not None and beside.tag != "td":
        beside = beside.next
    return beside is not None and ends_sentence(beside.text().strip())


def _are_log_entries(series: Series, setting: Setting) -> bool:
    """Dates alone may head the days of a diary, so they need a heading that speaks of changes."""
    if series[0].line.style.rules or "larger" in series[0].emphasis:
        return False
    if share(series, _names_release) > 0.5:
        return True
    return share(series, _is_dated) > 0.5 and _stands_in_a_log(series[0], setting)


def _names_release(each: Candidate) -> bool:
    if _RELEASE.match(each.words):
        return True
    return _is_dated(each) and bool(_VERSION.search(fold(each.words)) or EMAIL.search(each.text))


def _is_dated(each: Candidate) -> bool:
    return any(len(date.value) > 4 for date in find_dates(fold(each.text[:_DATE_COLUMNS])))


def _stands_in_a_log(first: Candidate, setting: Setting) -> bool:
    above = setting.layout.lines[max(first.start - 3, 0) : first.start]
    return any(len(line.text) < 40 and Cued(line.text).has(Cue.CHANGE_LOG) for line in above)
