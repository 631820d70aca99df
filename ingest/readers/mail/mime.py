"""A message's headers and parts, decoded."""

import re
from collections.abc import Iterator
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32
from email.utils import getaddresses
from typing import Any

from ingest.content import MAX_SIZE_IN_MEMORY
from ingest.decoding import decode
from ingest.errors import Unreadable
from ingest.values.names import clean_names

_ID = re.compile(r"<([^<>\s]{1,900})>")
_ENCODED_WORD = r"=\?[^?\s]+\?[bBqQ]\?[^?]*\?="
_ENCODED_WORDS = re.compile(rf"{_ENCODED_WORD}(?:\s*{_ENCODED_WORD})*")
_VIA_LIST = re.compile(r"\s+via\s.*")
_LONGEST_HEADER = 20_000


class _AsWritten(Compat32):
    """Raw headers: the standard parsers are slow, and lose 8-bit and Windows characters."""

    def header_fetch_parse(self, name: str, value: str) -> Any:
        return value


def parse(data: bytes) -> Message:
    if not data.strip():
        raise Unreadable("it is empty")
    if len(data) > MAX_SIZE_IN_MEMORY:
        raise Unreadable(f"it is over the limit of {MAX_SIZE_IN_MEMORY >> 20} MB for a message")
    try:
        message = message_from_bytes(data, policy=_AsWritten())
    except RecursionError:
        raise Unreadable("its parts are nested too deeply") from None
    if not message.keys():
        cause = "it is not mail: it has no headers"
        raise Unreadable(cause if decode(data[:4096]) else "it is binary, not mail")
    return message


def header(message: Message, name: str) -> str:
    return _decode_words(_raw(message, name))


def people(message: Message, name: str) -> list[str]:
    """Each one's name or, for want of it, address."""
    # Archives spell addresses "ann at example.org", which is no address to a parser.
    written = re.sub(r"(?<=\w) at (?=[\w-]+\.\w)", "@", _raw(message, name).replace(";", ","))
    if "@" not in written:
        return [person] if (person := _decode_words(written.partition("<")[0]).strip('", ')) else []
    return [
        name
        for person, address in getaddresses([written.rstrip(", ")])
        for name in clean_names(_VIA_LIST.sub("", _decode_words(person)).strip("'\" "))
        or [_decode_words(address)]
        if name
    ]


def message_ids(message: Message, name: str) -> list[str]:
    written = header(message, name)
    return _ID.findall(written) or ([written] if "@" in written and " " not in written else [])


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
    return _decode_words(_from_raw_bytes(part.get_filename() or "", part))


def _decode_words(written: str) -> str:
    return " ".join(_ENCODED_WORDS.sub(_decoded, written).split())


def _decoded(words: re.Match[str]) -> str:
    try:
        chunks = decode_header(words[0].replace("?==?", "?= =?"))
    except HeaderParseError:
        return words[0]
    return "".join(c if isinstance(c, str) else _decode(c, charset) for c, charset in chunks)


def _raw(message: Message, name: str) -> str:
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
    if part.get_content_subtype() == "alternative":
        plain = [p for p in parts if p.get_content_type() == "text/plain" and payload(p).strip()]
        rich = [p for p in parts if p.get_content_type() == "text/html" or p.is_multipart()]
        parts = plain[:1] or rich[-1:]
    for child in parts:
        yield from _leaves(child)


def _decode(data: bytes, charset: str | None) -> str:
    return decode(data, charset or "") or data.decode(errors="replace")
