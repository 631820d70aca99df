"""The names and addresses in a header.

Archives and robots write what RFC 5322 forbids, and `email.utils.getaddresses` answers that with
pieces or with nothing, depending on the release of Python.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ingest.readers.mail.mime import ENCODED_WORD

_TOKEN = re.compile(
    rf"""(?P<quoted>"(?:\\.|[^"\\])*+")
    | (?P<comment>\((?:\\.|[^()\\]|\([^()]*+\))*+\))
    | (?P<angled><[^<>]*+>)
    | (?P<end>[,;:])
    | {ENCODED_WORD} | .""",
    re.VERBOSE,
)
_SPELT_AT = re.compile(r" ?(?:＠|\[at\]|\(at\)) ?| at (?=[\w-]+(?:\.| dot )\w)", re.IGNORECASE)
# Mailman puts the word for "at" in the list's language.
_TRANSLATED_AT = re.compile(r"\S+ \w{1,5} [\w-]+(?:\.[\w-]+)+")
_ESCAPE = re.compile(r"\\(.)")
_NOBODY = re.compile(r"undisclosed.recipient", re.IGNORECASE)


@dataclass
class _Piece:
    """What stands between two separators."""

    words: str = ""
    """Without quotation marks."""
    bare: str = ""
    """The same, without comments too."""
    comment: str = ""
    angled: str = ""
    end: str = ""

    @property
    def mailbox(self) -> tuple[str, str]:
        if self.angled:
            return (self.words if self.bare.strip() else self.comment), _address(self.angled)
        address = _address(self.bare)
        if "@" in address or _TRANSLATED_AT.fullmatch(address):
            return self.comment, address
        return (self.comment, address) if self.comment and " " not in address else (self.words, "")


def mailboxes(header: str) -> Iterator[tuple[str, str]]:
    """Each name, still encoded, and its address. One of the two may be empty."""
    has_group = ";" in header or header.endswith(":")
    loose: list[str] = []  # the "Lee" of an unquoted Lee, Ann <ann@example.org>
    for piece in _pieces(header.replace("(at)", "[at]"), ",;:" if has_group else ",;"):
        if piece.end == ":" or _NOBODY.search(piece.words + piece.angled):
            continue
        name, address = (each.strip() for each in piece.mailbox)
        if name and (piece.angled or not address):
            loose.append(name)
            if not address and piece.end == ",":
                continue
            name, loose = ", ".join(loose), []
        elif loose:
            yield ", ".join(loose), ""
            loose = []
        if address or (name and piece.bare.strip()):
            yield name, address


def _pieces(header: str, separators: str) -> Iterator[_Piece]:
    piece = _Piece()
    for token in _TOKEN.finditer(header):
        text, inner = token[0], _ESCAPE.sub(r"\1", token[0][1:-1])
        if token["end"] and text in separators:
            piece.end = text
            yield piece
            piece = _Piece()
        elif token["angled"]:
            piece.angled = inner
        elif token["comment"]:
            piece.comment = inner
            piece.words += "" if piece.angled else text
        else:
            piece.words += inner if token["quoted"] else text
            piece.bare += inner if token["quoted"] else text
    yield piece


def _address(written: str) -> str:
    return _SPELT_AT.sub("@", written.strip()).replace(" dot ", ".")
