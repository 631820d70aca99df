"""The signature: below "-- ", or short last lines that tell who and where the sender is."""

import re
from collections.abc import Sequence
from itertools import groupby

from ingest.readers.mail.footer import mark_footers
from ingest.readers.mail.rows import Row
from ingest.structure.typography import ends_sentence, looks_like_code
from ingest.values.cues import Cue, Cued
from ingest.values.names import names_in
from ingest.values.text import EMAIL, URL, width

_DASHED = re.compile(r"-- ?[^\W\d]\w*(?: [A-Z]\w*)?")
_TELEPHONE = re.compile(
    r"(?<![\w.:/-])(?:\+\d|\(?\d{2,5}\)?[-./ ]{1,2}\d)[-.\d() ]{5,}\d(?![\d:])|\bx\d-?\d{3,}"
)
_ADDRESS = re.compile(
    r"\b[A-Z]{2},? +\d{5}\b|\b(?:Street|St|Road|Rd|Avenue|Ave|Drive|Suite|Box)\b"
    r"|[都道府県].{1,6}[市区町]"
)
_NICKNAME = re.compile(r' ["“]\w+["”]')
_VERSION = re.compile(r"\d+(?:\.\w+){1,5}(?: \(.*\))?")
_MOST_LINES = 14
_MOST_LINES_DELIMITED = 20
_LONGEST_MOTTO = 3
_TAIL = 60


def mark_signature(rows: Sequence[Row]) -> None:
    """The sender's last words may stand above a quote, with only a footer below it."""
    stretches = [list(group) for own, group in groupby(rows, lambda row: row.role == "own") if own]
    has_patch = any(row.starts_patch for row in rows)
    for stretch in reversed(stretches[-3:]):
        mark_footers(stretch[-_TAIL:])
        own = [row for row in stretch[-_TAIL:] if row.role == "own"]
        signature = _delimited(own) or (() if has_patch else _undelimited(own) or _dashed(own))
        # A patch ends in "-- " and the version of git.
        if not all(_VERSION.fullmatch(row.text) for row in signature if row.has_words):
            for row in signature:
                row.role = "signature"
        if any(row.has_words for row in own):
            return


def _delimited(rows: Sequence[Row]) -> Sequence[Row]:
    for index in reversed(range(len(rows))):
        if rows[index].is_delimiter and (count := sum(row.has_words for row in rows[index:])):
            # A message does not begin with a long signature.
            most = _MOST_LINES_DELIMITED if index else _MOST_LINES // 2
            return rows[index:] if count <= most else ()
    return ()


def _dashed(rows: Sequence[Row]) -> Sequence[Row]:
    """A last line with the delimiter and a name in one: --ann."""
    filled = [index for index, row in enumerate(rows) if not row.is_blank]
    is_apart = len(filled) > 1 and filled[-1] > filled[-2] + 1
    return [rows[filled[-1]]] if is_apart and _DASHED.fullmatch(rows[filled[-1]].text) else ()


def _undelimited(rows: Sequence[Row]) -> Sequence[Row]:
    """Going up through the details to the line that begins them: a name, or a rule."""
    filled = [index for index, row in enumerate(rows) if not row.is_blank][-_MOST_LINES:]
    start, named, details, needed = None, False, 0, 1
    for place, index in enumerate(reversed(filled)):
        text = rows[index].text.strip()
        if rows[index].is_separator:
            if details:
                return rows[index:] if details > needed or start is not None else ()
        elif _is_closing(text):
            break
        elif _is_running_text(text):
            if details or place >= _LONGEST_MOTTO:
                break
            needed = 3  # what stands above a motto must be a signature beyond doubt
        else:
            name, is_detail = _name_in(text), _is_detail(text) or _is_employer(rows, index)
            details, named = details + is_detail, named or bool(name)
            begins = _begins_paragraph(rows, index)
            # A Japanese signature begins with the organisation, and so does one below a name.
            is_firm = is_detail and details > 1 and (named or _is_below_closing(rows, index))
            if details >= needed and (name == "known" or (begins and (name or is_firm))):
                start = index
                if begins and name:
                    break
    return () if start is None else rows[start:]


def _is_closing(text: str) -> bool:
    return Cued(text[:80]).equals(Cue.CLOSING)


def _is_below_closing(rows: Sequence[Row], index: int) -> bool:
    """With at most a first name between them."""
    above = [row.text for row in rows[max(index - 4, 0) : index] if not row.is_blank]
    if above and len(above[-1].split()) == 1 and not _is_closing(above[-1]):
        above.pop()
    return bool(above) and _is_closing(above[-1])


def _begins_paragraph(rows: Sequence[Row], index: int) -> bool:
    return not index or rows[index - 1].is_blank or _is_below_closing(rows, index)


def _is_running_text(text: str) -> bool:
    is_motto = text.startswith(('"', "“")) or text.endswith(('"', "”"))
    if is_motto or (_is_detail(text) and not ends_sentence(text)):
        return width(text) > 120
    lower = sum(word[0].islower() for word in text.split())
    is_sentence = (ends_sentence(text) or text[-1] == "?") and (lower > 1 or not text.isascii())
    return is_sentence or text[-1] == ":" or lower > 5 or looks_like_code(text)


def _name_in(text: str) -> str | None:
    """The kind of the person's name with which a line begins."""
    names = names_in(_NICKNAME.sub("", text[:100]))
    return names[0].kind if names and names[0].is_person else None


def _is_employer(rows: Sequence[Row], index: int) -> bool:
    """A few capitalised words right below a name."""
    text, above = rows[index].text, rows[index - 1].text if index else ""
    return text.istitle() and len(text.split()) < 6 and _name_in(above) == "known" != _name_in(text)


def _is_detail(text: str) -> bool:
    """An address, a number, a post or an organisation, and few words else."""
    text = text[:200]
    if any(pattern.search(text) for pattern in (EMAIL, URL, _TELEPHONE, _ADDRESS)):
        return sum(word.isalpha() and word.islower() for word in text.split()) < 4
    cued = Cued(text)
    if cued.opening(Cue.CONTACT) and any(map(str.isdigit, text)):
        return True
    titled = not text.isascii() or (text[0].isupper() and len(text.split()) < 9)
    return titled and cued.has(Cue.POST, Cue.ORGANISATION) and not text.endswith(("。", "?"))
