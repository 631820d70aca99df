"""Bytes as text, the way a browser reads them."""

import re

from w3lib.encoding import html_to_unicode

_CONTROL = re.compile(r"[\x00-\x07\x0e-\x1a]")
"""Text may have a stray one; other data is full of them."""
_SAMPLE = 16_384
# Outlook stores mail that came as ISO-2022-JP or EUC-JP in Shift_JIS.
_CODE_PAGES = dict.fromkeys((932, 50220, 50221, 50222, 51932), "shift_jis")
_CODE_PAGES |= {936: "gbk", 949: "euc-kr", 950: "big5", 10000: "macintosh"}
_CODE_PAGES |= {28591: "cp1252", 65001: "utf-8"}


def decode(data: bytes, charset: str = "") -> str | None:
    """None if they are binary. `charset` is what a server or a container states."""
    _, text = with_encoding(data, charset)
    start = text[:_SAMPLE]
    is_binary = "\0" in start and len(_CONTROL.findall(start)) > 1 + len(start) / 100
    return None if is_binary else text


def with_encoding(data: bytes, charset: str = "") -> tuple[str, str]:
    """The name of the encoding, and the text."""
    return html_to_unicode(f"text/html; charset={charset}", data, auto_detect_fun=_guess)


def code_page_charset(page: int) -> str:
    """Windows names a charset by a number."""
    return _CODE_PAGES.get(page, f"cp{page}")


def _guess(data: bytes) -> str | None:
    """For undeclared text. w3lib's own guess knows neither ISO-2022-JP nor UTF-16."""
    import chardet  # slow to import, and a query needs none of it

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(data, prefer_superset=True, encoding_era=era, max_bytes=len(data) or 1)
    return found["encoding"]
