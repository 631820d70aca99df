"""Dates as people and programs write them."""

import re

_ISO = re.compile(r"\d{4}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01]))?)?(?!\d)")


def parse_date(text: str) -> str | None:
    """A text that is a date, as 2003, 2003-04 or 2003-04-01: the day as written, in any zone."""
    match = _ISO.match(text.strip())
    return match[0] if match else None
