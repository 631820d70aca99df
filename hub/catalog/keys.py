"""The keys by which names and dates are stored and matched."""

import calendar
import re
import unicodedata
from functools import lru_cache

from hub.errors import BadRequest

_SURNAME_FIRST = re.compile(r"([^,]+), ?([^,]+)")
_NO_GIVEN_NAME = re.compile(r"(?:inc|ltd|llc|co|corp|gmbh|jr|sr|ph\.?d)\b.*")
_INVISIBLE = re.compile(r"[\s\u200b-\u200f\u2060\ufeff]+")


def text_key(text: str) -> str:
    """The same string for a text in any case, width or spacing."""
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text).casefold())


@lru_cache(maxsize=16384)
def name_key(name: str) -> str:
    """Like `text_key`; and "Lee, Ann", as citations write it, is Ann Lee."""
    name = " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())
    if (parts := _SURNAME_FIRST.fullmatch(name)) and not _NO_GIVEN_NAME.fullmatch(parts[2]):
        # Japanese names stand surname first with the comma or without.
        name = parts[1] + parts[2] if _is_east_asian(name) else parts[2] + parts[1]
    return text_key(name)


def _is_east_asian(name: str) -> bool:
    return unicodedata.east_asian_width(name[0]) == "W"


def typed_date(text: str) -> str:
    """A year, a month or a day as people type it, in ISO form. Raises `ValueError`."""
    from ingest.structure.dates import parse_date  # its patterns take time to compile

    if not (date := parse_date(text)):
        raise ValueError("give a year, a month or a day, such as 2003, 2003-04 or 2003-04-01")
    if len(date) == 4 and len(re.findall(r"\d+", text)) == 3:
        raise ValueError("its day and month could be swapped; write it as 2003-04-01")
    return date


def check_range(since: str | None, until: str | None) -> None:
    if since and until and first_day(since) > last_day(until):
        raise BadRequest(f"the range ends ({until}) before it begins ({since})")


def precision(date: str) -> str:
    return {4: "year", 7: "month", 10: "day"}[len(date)]


def first_day(date: str) -> str:
    """The first day of 2003, 2003-04 or 2003-04-01."""
    return f"{date}-01-01"[:10]


def last_day(date: str) -> str:
    year, month = map(int, f"{date}-12".split("-")[:2])
    return (
        date if len(date) == 10 else f"{year:04}-{month:02}-{calendar.monthrange(year, month)[1]}"
    )
