"""The lines in which a paper cites itself: a journal with its volume and pages, or a meeting."""

import re
from typing import NamedTuple

from ingest.values.cues import Cue, Cued
from ingest.values.dates import find_dates
from ingest.values.text import URL, fold

YEAR = re.compile(r"(?<![\w./:–-])(?:19[4-9]|20[0-4])\d(?![\d/–-]|\.\d|\s?年度)")
_VOLUME = re.compile(r"(?i:\bvol(?:ume)?\b\.? ?)([A-Z]?\d+(?:[-–][A-Z]+)?)|第? ?(\d+) ?巻")
_ISSUE = re.compile(r"(?i:\b(?:no|number|issue)\b\.? ?)(\d+)|第? ?(\d+) ?号")
_ORDINAL = re.compile(r"\d(?:st|nd|rd|th) [A-Z]|第 ?\d+ ?[回号]")
_RANGE = r"(\d{1,5}) ?[-–—−]{1,2} ?(\d{1,5})"
_PAGES = re.compile(rf"(?i:\b(?:pp?|pages)\b\.? ?){_RANGE}")
_LAST_RANGE = re.compile(rf"(?<![\w./–-]){_RANGE}(?![\w/–-])")
# 12(3), 45-67;  12 (2003) 45-67;  (2003) 12, 45-67;  12, 034501 (2003);  2003;12:45
_BARE = re.compile(
    r"(?<![\w./–-])(?P<volume>\d{1,4})(?: ?\((?P<issue>\d{1,2})\)[:,] ?e?\d| \(\d{4}\),? \d"
    r"|:e\d|:\d+[-–]\d+,|[,:] ?e?\d+(?:[-–]\d+)?,? \(\d{4}\))"
    r"|(?:\(\d{4}\),? |\b\d{4}[;,] ?)(?P<later>\d{1,3})(?:\((?P<its_issue>\d+)\))?[,:] ?e?\d"
)
_BEFORE_THE_NAME = re.compile(
    r"^(?:.*\(eds?\.\):|(?:published|appears?|appeared|to appear|presented)\b.{0,24}?"
    r"\b(?:in|at)\b:?|in:? )\s*",
    re.IGNORECASE,
)
_AFTER_THE_NAME = re.compile(r"(?i:\b(?:pp|pages|doi|issn)\b)|[|©]|\(\d{4}|, (?=\d)")
_LONGEST = 220


class Citation(NamedTuple):
    venue: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""


def is_citation(text: str) -> bool:
    if len(text) > _LONGEST or not any(map(str.isdigit, text)):
        return False
    text = fold(text)
    if _BARE.search(text) or (_VOLUME.search(text) and (_ISSUE.search(text) or YEAR.search(text))):
        return True
    return bool(
        (YEAR.search(text) or _PAGES.search(text) or _ORDINAL.search(text))
        and Cued(text).has(Cue.VENUE)
    ) or bool(_PAGES.search(text) and YEAR.search(text))


def read_citation(text: str) -> Citation:
    text = URL.sub("", _BEFORE_THE_NAME.sub("", fold(text)))
    dates = [date for date in find_dates(text) if len(date.value) > 4]
    bare, volume, issue = _BARE.search(text), _VOLUME.search(text), _ISSUE.search(text)
    numbered = bare or volume
    pages = _PAGES.search(text) or (numbered and _LAST_RANGE.search(text, numbered.start()))
    if pages and any(date.start < pages.end() and pages.start() < date.end for date in dates):
        pages = None
    stops = (bare, volume, issue, pages, _AFTER_THE_NAME.search(text))
    cuts = sorted(
        [*(m.span() for m in stops if m), *((d.start, d.end) for d in dates), (len(text),) * 2]
    )
    starts = [0, *(end for _, end in cuts)]
    parts = [_name(text[start:end]) for start, (end, _) in zip(starts, cuts, strict=False)]
    named = [part for part in parts if Cued(part).has(Cue.VENUE)] or (parts[:1] if numbered else [])
    return Citation(
        next(iter(named), ""),
        _first(volume) or (bare["volume"] or bare["later"] if bare else ""),
        ((numbered or "号" in text) and _first(issue))
        or (bare and (bare["issue"] or bare["its_issue"]))
        or "",
        f"{pages[1]}-{pages[2]}" if pages and int(pages[1]) < int(pages[2]) else "",
    )


def _name(part: str) -> str:
    """Without the authors and the title before it, and the meeting's town after it."""
    part = (
        re.split(r"(?<=[^\W\d_A-Z]{6})[.?] ", part)[-1]
        if re.search(r"\(\d{4}\)|et al", part) or part[:1] == ")"
        else part
    )
    pieces = part.split(", ")
    last = max((n for n, piece in enumerate(pieces) if Cued(piece).has(Cue.VENUE)), default=0)
    while pieces[last + 1 :] and " and " in pieces[last + 1]:
        last += 1
    name = ", ".join(pieces[: last + 1]).strip(" ,;:(-–|")
    name = name.removesuffix(".") if name.count(".") == 1 else name
    is_name = sum(map(str.isalpha, name)) > 2 and name[0].isalnum() and len(name) < 150
    is_name &= not re.search(
        r"(?i)\b(?:submi\w+|preprint|manuscript|paper)\b|\b(?:on|of|and|for|the)$", name
    )
    return name if is_name and name.count("(") == name.count(")") else ""


def _first(match: re.Match[str] | None) -> str:
    return next(filter(None, match.groups()), "").replace("–", "-").lstrip("0") if match else ""
