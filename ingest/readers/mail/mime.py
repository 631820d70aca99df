"""A message's headers and parts, decoded."""

import re
from collections.abc import Iterator
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32
from typing import Any

from ingest.content import MAX_SIZE_IN_MEMORY
from ingest.decoding import decode, with_encoding
from ingest.errors import Unreadable

MESSAGE_TYPES = ("message/rfc822", "message/global")
ENCODED_WORD = r"=\?[^?\s]+\?[bBqQ]\?[^?]*\?="
_ENCODED_WORDS = re.compile(rf"{ENCODED_WORD}(?:\s*{ENCODED_WORD})*")
# Joined pieces of ISO-2022-JP have two escapes in a row, which a browser takes for a fault.
_IDLE_ESCAPE = re.compile(rb"\x1b[($][@BIJ](?=\x1b)")
_ONLY_IN_MAIL = {"utf-7", "unicode-1-1-utf-7", "cp437", "cp850", "iso-2022-kr", "iso-2022-jp-2"}
_LONGEST_HEADER = 20_000


class _AsWritten(Compat32):
    """Raw headers: the standard parsers are slow, and lose 8-bit and Windows characters."""

    def header_fetch_parse(self, name: str, value: str) -> Any:
        return value


class _Part(Message):
    def get_content_maintype(self) -> str:
        """The parser would take the base64 of an enclosed message for the message itself."""
        maintype = super().get_content_maintype()
        encoding = str(self.get("Content-Transfer-Encoding")).strip().lower()
        is_encoded = maintype == "message" and encoding in ("base64", "quoted-printable")
        return "application" if is_encoded else maintype


def blank() -> Message:
    return _Part(_AsWritten())


def parse(data: bytes) -> Message:
    if not data.strip():
        raise Unreadable("it is empty")
    if len(data) > MAX_SIZE_IN_MEMORY:
        raise Unreadable(f"it is over the limit of {MAX_SIZE_IN_MEMORY >> 20} MB for a message")
    try:
        message = message_from_bytes(data, _Part, policy=_AsWritten())
    except RecursionError:
        raise Unreadable("its parts are nested too deeply") from None
    if not message.keys():
        cause = "it is not mail: it has no headers"
        raise Unreadable(cause if decode(data[:4096]) else "it is binary, not mail")
    return message


def body_and_attachments(message: Message) -> tuple[list[Message], list[Message]]:
    """The body is the text that is shown in line; of alternatives, the plain one."""
    body: list[Message] = []
    attachments: list[Message] = []
    for part in _leaves(message):
        is_text = part.get_content_type() in ("text/plain", "text/html")
        is_file = part.get_content_disposition() == "attachment" or (part.get_filename() and body)
        (body if is_text and not is_file else attachments).append(part)
    return body, attachments


def children(part: Message) -> list[Message]:
    inner = part.get_payload()
    return [each for each in inner if isinstance(each, Message)] if part.is_multipart() else []


def enclosed(part: Message) -> Message:
    inner = children(part)
    return inner[0] if inner else parse(payload(part))


def payload(part: Message) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def charset_of(part: Message) -> str:
    """Programs write US-ASCII when they do not know."""
    charset = part.get_content_charset("")
    return "" if charset == "us-ascii" else charset


def text_of(part: Message) -> str:
    return _decode(payload(part), charset_of(part))


def file_name(part: Message) -> str:
    return decode_words(_from_raw_bytes(part.get_filename() or "", part))


def decode_words(written: str) -> str:
    return " ".join(_ENCODED_WORDS.sub(_decoded, written).split())


def _decoded(words: re.Match[str]) -> str:
    try:
        chunks = decode_header(words[0].replace("?==?", "?= =?"))
    except HeaderParseError:
        return words[0]
    return "".join(c if isinstance(c, str) else _decode(c, charset) for c, charset in chunks)


def raw_header(message: Message, name: str) -> str:
    """With its encoded words as they are."""
    written = " ".join(str(message.get(name, ""))[:_LONGEST_HEADER].split())
    return _from_raw_bytes(written, message)


def _from_raw_bytes(written: str, message: Message) -> str:
    """Some programs encode no header. A few bytes do not tell their charset, but the body does."""
    if written.isascii() and "\x1b" not in written:
        return written
    data = written.encode(errors="surrogateescape")
    if written.isascii() or data.decode(errors="ignore").encode() == data:
        return _decode(data, "")
    return _decode(b"%b\n%b" % (data, payload(message)), charset_of(message)).partition("\n")[0]


def _leaves(part: Message) -> Iterator[Message]:
    parts = children(part)
    if part.get_content_maintype() != "multipart" or not parts:
        yield part
        return
    is_choice = part.get_content_subtype() == "alternative"
    shown = _preferred(parts) if is_choice else parts
    for child in shown:
        yield from _leaves(child)
    if is_choice:  # Apple Mail puts the files inside the HTML alternative
        others = (leaf for child in parts if child not in shown for leaf in _leaves(child))
        yield from filter(_is_file, others)


def _preferred(alternatives: list[Message]) -> list[Message]:
    plain = [p for p in alternatives if p.get_content_type() == "text/plain" and payload(p).strip()]
    rich = [p for p in alternatives if p.get_content_type() == "text/html" or p.is_multipart()]
    return plain[:1] or rich[-1:]


def _is_file(part: Message) -> bool:
    is_attached = part.get_content_disposition() == "attachment"
    return is_attached or bool(part.get_filename()) or part.get_content_maintype() != "text"


def _decode(data: bytes, charset: str | None) -> str:
    if (charset or "").lower() in _ONLY_IN_MAIL:
        return data.decode(charset or "", "replace")
    return with_encoding(_IDLE_ESCAPE.sub(b"", data), charset or "")[1]
