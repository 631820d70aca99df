"""What the look of a string tells, in Japanese and in English."""

import re
from collections.abc import Iterable

from ingest.values.text import is_japanese

_CLOSERS = "\"'”’)）」』]*_"
_ABBREVIATION = re.compile(r"(?:\b(?:etc|inc|ltd|co|corp|jr|sr|al|ed|[a-z]\.[a-z])|\.\.)\.$", re.I)
_POLITE_ENDING = ("ます", "です", "ました", "でした", "ません", "ください", "下さい")
_LEADS_ON = (" the", " a", " of", " and", " or", " at", " is", " are", " that", " as", " via")
_CODE = re.compile(
    r"[;{}\\]$|^(?:[$%>] |#include|#define|#if|#endif|#!|//|/\*|\*/|</?\w+[ >]|--?[a-z]|\.?/\w)"
    r"|\w ?[-+|:]?= ?[\w\"'$(\[{]|\w\(.{0,80}\) ?[{:]$|&&|\|\||->\w"
)
_WIDE_GAP = re.compile(r"\S(?: {3,}|\t)\S")


def ends_sentence(text: str) -> bool:
    """With a full stop or a polite verb. Headings may ask and exclaim, so those do not count."""
    ending = text[-12:].rstrip(_CLOSERS)
    if ending.endswith("."):
        return not _ABBREVIATION.search(ending)
    return ending.endswith(("。", "．", "｡", *_POLITE_ENDING))


def breaks_off(text: str) -> bool:
    return text.endswith((",", ";", "、", "，")) or text.endswith(_LEADS_ON)


def looks_like_code(text: str) -> bool:
    return bool(_CODE.search(text[:200]))


def has_columns(text: str) -> bool:
    return bool(_WIDE_GAP.search(text))


def unwrap(lines: Iterable[str]) -> str:
    """Join the lines of a paragraph. Japanese takes no space where it was wrapped."""
    parts: list[str] = []
    for line in lines:
        if parts and not (is_japanese(parts[-1][-1:]) or is_japanese(line[:1])):
            parts.append(" ")
        parts.append(line)
    return "".join(parts)
