"""Languages."""

import re

_LANGUAGE = re.compile(r"([a-z]{2})(?:[-_]\w+)*")


def language_code(text: str) -> str | None:
    tag = _LANGUAGE.fullmatch(text.strip().lower())
    return tag[1] if tag else None
