"""What the look of a string tells, in Japanese and in English."""

import re
import unicodedata
from collections.abc import Iterable

KANA = "ぁ-ゖァ-ヺー"
KANJI = "々〆一-鿿豈-﫿"
CJK = KANA + KANJI

EMAIL = re.compile(r"[\w.+=-]{1,64}(?:@|＠| at | AT |\[at\]|\(at\))[\w-]+(?:\.[\w-]+)+", re.ASCII)
URL = re.compile(r"\b(?:(?:https?|ftp)://|www\.)[!-~]+", re.ASCII)

_CLOSERS = "\"'”’)）」』]*_"
_ABBREVIATION = re.compile(r"(?:\b(?:etc|inc|ltd|co|corp|jr|sr|al|ed|[a-z]\.[a-z])|\.\.)\.$", re.I)
_POLITE_ENDING = ("ます", "です", "ました", "でした", "ません", "ください", "下さい")
_LEADS_ON = (" the", " a", " of", " and", " or", " at", " is", " are", " that", " as", " via")
_CODE = re.compile(
    r"[;{}\\]$|^(?:[$%>] |#include|#define|#if|#endif|#!|//|/\*|\*/|</?\w+[ >]|--?[a-z]|\.?/\w)"
    r"|\w ?[-+|:]?= ?[\w\"'$(\[{]|\w\(.{0,80}\) ?[{:]$|&&|\|\||->\w"
)
_NOT_LETTERS = re.compile(r"[\W_]+")
_JAPANESE = re.compile(f"[{CJK}、。]")
_WIDE_GAP = re.compile(r"\S(?: {3,}|\t)\S")


def width(text: str) -> int:
    """In half-width columns. Shift_JIS gives two bytes to just the characters that take two."""
    return len(text) if text.isascii() else len(text.encode("cp932", "replace"))


def is_japanese(text: str) -> bool:
    return not text.isascii() and bool(_JAPANESE.search(text))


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


def letters(text: str) -> str:
    """The same string for two spellings that differ in case, width, spaces and marks."""
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKC", text)).casefold()


def tidy(text: str) -> str:
    """With single spaces, and with spaced-out letters (報 告 書, M E M O) closed up."""
    words = text.split()
    if (
        len(words) > (1 if is_japanese(text) else 3)
        and all(len(word) == 1 for word in words)
        and words[0].isalpha()
    ):
        wider = re.split(r"\s{2,}", text) if text.isascii() else [text]
        return " ".join("".join(word.split()) for word in wider)
    return " ".join(words)


def unwrap(lines: Iterable[str]) -> str:
    """Join the lines of a paragraph. Japanese takes no space where it was wrapped."""
    parts: list[str] = []
    for line in lines:
        if parts and not (is_japanese(parts[-1][-1:]) or is_japanese(line[:1])):
            parts.append(" ")
        parts.append(line)
    return "".join(parts)
