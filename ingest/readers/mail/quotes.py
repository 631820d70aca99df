"""What quote marks leave out: who wrote the quote, and a whole earlier message below."""

import re
from collections.abc import Sequence

from ingest.readers.mail.rows import Row
from ingest.values.cues import Cue, Cued
from ingest.values.dates import find_dates
from ingest.values.text import EMAIL, fold

_HEADER = re.compile(r"\s*\*?([^\s:：*][^:：*]{0,11})\*?\s?[:：]")
_ATTRIBUTION_START = re.compile(r"(?:On|At|In|Am|Le|El|Il|Op|Em) |\d{4}|\*? ?.{0,40}@")
_LONGEST = 300


def mark_quotes(rows: Sequence[Row]) -> None:
    _mark_attributions(rows)
    _mark_wrapped_ends(rows)
    _mark_earlier_message(rows)
    _keep_idle_attributions(rows)


def mark_forwarded(rows: Sequence[Row], is_forward: bool) -> None:
    """What is passed on, and not answered: all quotes, from where the subject or a line says so.

    A line inside a quote counts only if it opens the first, since a forward can be answered too.
    """
    is_first = True
    for row in rows:
        if not is_forward and row.role != "own" and not row.is_blank:
            may_announce = is_first or row.role == "attribution"
            is_forward = may_announce and bool(Cued(row.text).opening(Cue.FORWARDED_MESSAGE))
            is_first = False
        row.is_forwarded = is_forward


def _keep_idle_attributions(rows: Sequence[Row]) -> None:
    """One that introduces no words is the sender's own text after all."""
    introduces = False
    for row in reversed(rows):
        if row.role == "attribution" and not introduces:
            row.role = "own"
        elif row.role != "attribution" and not row.is_blank:
            introduces = row.role == "quote"


def _mark_attributions(rows: Sequence[Row]) -> None:
    above: int | None = None  # the last line with words, if it is the sender's own
    for index, row in enumerate(rows):
        if row.marks and above is not None:
            for each in rows[_attribution_start(rows, above) : above + 1]:
                each.role = "attribution"
        if row.marks or not row.is_blank:
            above = None if row.marks else index


def _attribution_start(rows: Sequence[Row], last: int) -> int:
    """Where the attribution that ends in a line begins; after it, if there is none."""
    start = last
    for index in range(last, max(last - 3, -1), -1):
        if rows[index].is_blank or rows[index].marks:
            break
        if _ATTRIBUTION_START.match(rows[index].text):
            start = index
            if "@" not in rows[index].text[:40] or rows[index].text[:3] in ("On ", "At ", "In "):
                break
    text = " ".join(row.text for row in rows[start : last + 1])
    if len(text) > _LONGEST:
        return last + 1
    cued = Cued(text)
    dated = bool(find_dates(fold(text))) and bool(EMAIL.search(text))
    said = cued.ending(Cue.ATTRIBUTION) or (
        cued.has(Cue.ATTRIBUTION) and text.endswith((":", "："))
    )
    return start if said or dated else last + 1


def _mark_wrapped_ends(rows: Sequence[Row]) -> None:
    """A program that wraps a quoted line again leaves its last words without a mark."""
    for above, row, below in zip(rows, rows[1:], rows[2:], strict=False):
        between = above.marks and below.marks and row.role == "own" and not row.is_blank
        full = len(above.text) + len(row.text.split(" ")[0]) > 62 and above.text[-1:] not in ".?!:"
        if between and full and len(row.text) < 20 and row.text[0].islower():
            row.marks, row.role = above.marks, "quote"


def _mark_earlier_message(rows: Sequence[Row]) -> None:
    """Below copied headers, all is the earlier message, unless that has quote marks."""
    start = next((index for index in range(len(rows)) if _begins_earlier(rows, index)), None)
    if start is None:
        return
    if any(row.starts_patch for row in rows[start:]):
        return  # the headers are those of a commit, or of a report that a tracker passes on
    end, headers = start + 1, 0
    while end < len(rows) and not rows[end].marks and not (headers and rows[end].is_blank):
        headers += _is_header(rows[end])
        end += 1
        if end - start > 4 and not headers:
            end = start + 1
            break
    for row in rows[start:end]:
        row.role = "attribution"
    first = next((row for row in rows[end:] if not row.is_blank), None)
    if first and not first.marks:
        for row in rows[end:]:
            row.role = "quote"


def _begins_earlier(rows: Sequence[Row], index: int) -> bool:
    row = rows[index]
    if row.marks or row.is_blank or len(row.text) > _LONGEST:
        return False
    if "--" in row.text or row.text.endswith((":", "：")):
        return bool(Cued(row.text).opening(Cue.EARLIER_MESSAGE, Cue.FORWARDED_MESSAGE))
    if not _is_header(row):
        return False
    headers = [each.text for each in rows[index : index + 6] if not each.marks and _is_header(each)]
    return len(headers) > 2 and any(
        EMAIL.search(t[:200]) or find_dates(fold(t[:200])) for t in headers
    )


def _is_header(row: Row) -> bool:
    match = _HEADER.match(row.text)
    return bool(match and Cued(match[1]).equals(Cue.MAIL_HEADER))
