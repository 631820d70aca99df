"""The keywords in a declared subject: a tag, a list of them, or a subdivided heading."""

import re

from ingest.values.text import plain

_PARTS = re.compile(r"[,;、，；]|--")


def keywords_in(subject: str) -> list[str]:
    parts = (part.strip() for part in _PARTS.split(plain(subject)))
    return [part for part in parts if any(map(str.isalpha, part)) and "://" not in part]
