"""Text: its scripts, its spacing, and the keys by which two spellings are one."""

import html
import re
import unicodedata

from ingest.values.characters import RAISED_DIGITS, bare, legible

KANA = "ぁ-ゖァ-ヺー"
KANJI = "々〆\u3400-\u9fff\uf900-\ufaff"
CJK = KANA + KANJI

EMAIL = re.compile(r"[\w.+=-]{1,64}(?:@|＠| at | AT |\[at\]|\(at\))[\w-]+(?:\.[\w-]+)+", re.ASCII)
URL = re.compile(r"\b(?:(?:https?|ftp)://|www\.)[!-~]+", re.ASCII)

_NOT_LETTERS = re.compile(r"[\W_]+")
_JAPANESE = re.compile(f"[{CJK}、。]")
_RAISED_DIGITS = re.compile(f"[{RAISED_DIGITS}]+")
_ENTITY = re.compile(r"&#?\w{1,32};")
_TAG = re.compile(r"</?(?:a|b|br|div|em|font|i|img|li|p|span|strong|ul)\b[^<>]*>", re.IGNORECASE)
_SURNAME_FIRST = re.compile(r"([^,]+), ?([^,]+)")
_NO_GIVEN_NAME = re.compile(r"(?:inc|ltd|llc|co|corp|gmbh|jr|sr|ph\.?d)\b.*")
_LONGEST_SUMMARY = 5000
_ADDRESS = re.compile(
    r"(?:(?:https?|ftp)://|www\.|mailto:|urn:)\S+|[^\s@]+@[^\s@.]+\.[^\s@]+", re.I
)
_UNSEEN = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))
PLACEHOLDERS = {"", "-", "unknown", "null", "none", "undefined", "n/a", "不明"}


def width(text: str) -> int:
    """In half-width columns. Shift_JIS gives two bytes to just the characters that take two."""
    return len(text) if text.isascii() else len(text.encode("cp932", "replace"))


def is_japanese(text: str) -> bool:
    return not text.isascii() and bool(_JAPANESE.search(text))


def is_address(text: str) -> bool:
    """Whether it is a URL or a mail address, and nothing else."""
    return bool(_ADDRESS.fullmatch(text))


def letters(text: str) -> str:
    """The same string for two spellings that differ in case, width, spaces and marks."""
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKC", bare(text))).casefold()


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


def fold(text: str) -> str:
    """The text as the date forms expect it: ASCII digits, single spaces, no notes' numbers."""
    if not text.isascii():
        text = _RAISED_DIGITS.sub("", bare(text))
    return " ".join(unicodedata.normalize("NFKC", text).split())


def text_key(text: str) -> str:
    """The same string for a text in any case, width or spacing."""
    return "".join(unicodedata.normalize("NFKC", bare(text)).casefold().split())


def header_key(header: str) -> str:
    """What a table's header is stored under. Hubs hold these keys, so it must not change."""
    header = " ".join(
        unicodedata.normalize("NFKC", legible(header)).casefold().replace("’", "'").split()
    )
    if (parts := _SURNAME_FIRST.fullmatch(header)) and not _NO_GIVEN_NAME.fullmatch(parts[2]):
        is_east_asian = unicodedata.east_asian_width(header[0]) == "W"
        header = parts[1] + parts[2] if is_east_asian else parts[2] + parts[1]
    return text_key(header)


def clean_summary(text: str) -> str | None:
    text = plain(_TAG.sub(" ", text))
    if len(text) > _LONGEST_SUMMARY:
        return text[: _LONGEST_SUMMARY - 1] + "…"
    return None if text.lower() in PLACEHOLDERS else text


def plain(text: str) -> str:
    """On one line, with single spaces, and without entities or characters that are never seen."""
    # Templates often escape a value for HTML, even inside JSON.
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return " ".join((text if text.isascii() else legible(text).translate(_UNSEEN)).split())
