"""Bytes as text: w3lib reads the declaration, and chardet guesses where there is none."""

import re

from w3lib.encoding import html_body_declared_encoding, read_bom, resolve_encoding, to_unicode

# Only the web's decoders for these have what Windows added, such as ① and half-width kana.
_EXTENDED = ("euc_jp", "iso2022_jp")
# Those decoders take two escapes in a row for a fault, and joined pieces of text are full of them.
_IDLE_ESCAPE = re.compile(rb"\x1b[($][@BIJ](?=\x1b)")
_JAPANESE_ESCAPE = re.compile(rb"\x1b(?:\$[@B]|\(I)")
# Text in one of these is known by its bytes; the last is a browser's refusal to decode.
_KNOWN_BY_BYTES = ("utf-8", "utf-16-le", "utf-16-be", "iso2022_jp", "replacement")
_BY_CHANCE = 3
"""So many characters of another multi-byte encoding may happen to be valid UTF-8."""


def decode(data: bytes, charset: str = "") -> str | None:
    """Without a byte order mark; None if they are binary. `charset` is what a container states."""
    encoding = encoding_of(data, charset)
    if encoding in _EXTENDED:
        return to_unicode(_IDLE_ESCAPE.sub(b"", data), encoding)
    return data.decode(encoding, "replace").removeprefix("\ufeff") if encoding else None


def encoding_of(data: bytes, charset: str = "") -> str | None:
    """The name of a Python codec; None if the bytes are binary."""
    declared = read_bom(data)[0] or _codec(charset) or html_body_declared_encoding(data)
    if b"\0" not in data:
        if _is_utf8(data, margin=0 if declared in (None, "utf-8", "cp1252") else _BY_CHANCE):
            return "utf-8"
        if _JAPANESE_ESCAPE.search(data) and not str(declared).startswith("iso2022_jp_"):
            return "iso2022_jp"
        if declared and declared not in _KNOWN_BY_BYTES:
            return declared
        data = data.replace(b"\b", b" ")  # overstrike is text, too
    import chardet  # slow to import, and a query needs none of it

    return chardet.detect(
        data,
        prefer_superset=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=max(len(data), 1),
    )["encoding"]


def _codec(charset: str) -> str | None:
    """Mail has charsets that browsers do not know or refuse, such as UTF-7 and ISO-2022-KR."""
    name = resolve_encoding(charset)
    if not charset or name not in (None, "replacement"):
        return name
    from chardet.registry import lookup_encoding

    return lookup_encoding(charset)


def _is_utf8(data: bytes, margin: int) -> bool:
    """But for a few bytes. The detectors rule UTF-8 out at the first, and then garble the rest."""
    intact = data.decode(errors="ignore")
    characters = len(intact) - len(intact.encode("ascii", "ignore"))
    faults = len(data.decode(errors="replace")) - len(intact)
    return characters > 0 and characters >= faults + margin
