"""The language of a text, as far as its script and its commonest words tell."""

import re
from collections.abc import Sequence

from ingest.structure.line import Line
from ingest.structure.typography import KANA

_SAMPLE_LINES = 200
_KANA = re.compile(f"[{KANA}]")
_WORD = re.compile(r"[^\W\d_]+")
_ENGLISH = re.compile(r"\b(?:the|and|of|to|that|with|this|for|you|are|it|be|from|have)\b", re.I)
_LANGUAGE_TAG = re.compile(r"\s*([a-z]{2,3})(?:[-_]|\s*$)", re.IGNORECASE)


def language_of(lines: Sequence[Line], declared: str | None = None) -> str | None:
    """Templates often declare the wrong language, so kana overrule the declaration."""
    prose = [line for line in lines if line.zone not in ("code", "furniture")]
    sample = " ".join(line.text[:200] for line in prose[:: len(prose) // _SAMPLE_LINES + 1])
    if len(_KANA.findall(sample)) > len(sample) * 0.04:
        return "ja"
    english = len(_ENGLISH.findall(sample)) > len(_WORD.findall(sample)) * 0.06
    match = _LANGUAGE_TAG.match(declared or "")
    language = match[1].lower().replace("jp", "ja") if match else None
    if language in (None, "ja", "und") and english:
        return "en"
    return None if language == "und" else language
