"""Redirects that do not lead to the page that was asked for, but to a stand-in for it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from ingest.harvest.paths import name_of
from ingest.urls import address_of, site_of

_ALONE = r"(?<![a-z\d-])(?:{})(?![a-z\d-])"
_GATE = re.compile(
    _ALONE.format(
        "(?:service)?log-?[io]n|sign[-_]?(?:in|up)|auth|authorize|sso|consent|captcha|maintenance"
    )
)
_NOTICE = re.compile(_ALONE.format("404|not[-_]?found|error|suspendedpage"))
_HOME = re.compile(r"[^/]+(?:/(?:[a-z]{2}(?:[-_][a-z]{2})?|home))?")
_WORD = re.compile(r"[a-z\d]{4,}")
_CROWD = 3


def is_gate(listed: str, end: str) -> bool:
    """A login form or the like, behind which the page may well live."""
    return bool(_GATE.search(_place(end))) and not _GATE.search(_place(listed))


def dead_end(listed: str, end: str) -> str | None:
    """What the end of a redirect is, if it is not the listed page."""
    former, present = _place(listed), _place(end)
    if former == present:
        lost_its_query = "?" in address_of(listed) and "?" not in end
        return "a home page" if lost_its_query and _HOME.fullmatch(present) else None
    if _NOTICE.search(present) and not _NOTICE.search(former):
        return "a notice"
    if not _HOME.fullmatch(present):
        is_above = former.startswith(f"{present}/") and "?" not in end
        return "a folder above it" if is_above else None
    if _HOME.fullmatch(former) or (site_of(listed) == site_of(end) and "?" in end):
        return None
    # A project may move from a folder of one site to a domain that has its name.
    names = _WORD.findall(former.partition("/")[2])
    has_moved = site_of(listed) != site_of(end) and any(name in present for name in names)
    return None if has_moved else "a home page"


def crowded(ends: Mapping[str, str]) -> Iterator[str]:
    """The listed pages of one site that all lead to one page, as when a section has closed."""
    arrivals = defaultdict(list)
    for listed, end in ends.items():
        if name_of(listed.rstrip("/")) != name_of(end.rstrip("/")):
            arrivals[site_of(listed), address_of(end)].append(listed)
    return (listed for crowd in arrivals.values() if len(crowd) >= _CROWD for listed in crowd)


def _place(url: str) -> str:
    return address_of(url).partition("?")[0].lower()
