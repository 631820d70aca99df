"""The language of a text, as far as its script and its commonest words tell."""

import re
from collections.abc import Sequence

from ingest.structure.line import Line
from ingest.values.languages import language_code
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


def language_of(lines: Sequence[Line], declared: str | None = None) -> str | None:
    """Templates often declare the wrong language, so kana overrule the declaration."""
    prose = [line for line in lines if line.zone not in ("code", "furniture")]
    sample = " ".join(line.text[:200] for line in prose[:: len(prose) // _SAMPLE_LINES + 1])
    if not sample.isascii() and len(_KANA.findall(sample)) > len(sample) * 0.04:
        return "ja"
    words = sample.lower().split()
    english = sum(map(_ENGLISH.__contains__, words)) > len(words) * 0.06
    language = language_code(declared) if declared else None
    return "en" if english and language in (None, "ja") else language
