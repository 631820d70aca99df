"""The language of a text, as far as its script and its commonest words tell."""

import re
from collections.abc import Sequence

from ingest.structure.line import Line
from ingest.values.text import KANA

_SAMPLE_LINES = 60
_KANA = re.compile(f"[{KANA}]")
_ENGLISH = {
    "the",
    "and",
    "of",
    "to",
    "that",
    "with",
    "this",
    "for",
    "you",
    "are",
    "it",
    "be",
    "from",
}
_LANGUAGE_TAG = re.compile(r"\s*([a-z]{2,3})(?:[-_]|\s*$)", re.IGNORECASE)


def language_of(lines: Sequence[Line], declared: str | None = None) -> str | None:
    """Templates often declare the wrong language, so kana overrule the declaration."""
    prose = [line for line in lines if line.zone not in ("code", "furniture")]
    sample = " ".join(line.text[:200] for line in prose[:: len(prose) // _SAMPLE_LINES + 1])
    if not sample.isascii() and len(_KANA.findall(sample)) > len(sample) * 0.04:
        return "ja"
    words = sample.lower().split()
    english = sum(map(_ENGLISH.__contains__, words)) > len(words) * 0.06
    match = _LANGUAGE_TAG.match(declared or "")
    language = match[1].lower().replace("jp", "ja") if match else None
    if language in (None, "ja", "und") and english:
        return "en"
    return None if language == "und" else language
