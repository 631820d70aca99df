"""Mail: single messages and mboxes, with their attachments."""

import io
import re
from collections.abc import Iterator
from functools import partial
from hashlib import blake2b
from urllib.parse import quote

from ingest.content import MAX_SIZE_IN_MEMORY, Content
from ingest.errors import Unreadable
from ingest.readers.mail.message import read_parts
from ingest.readers.mail.mime import message_ids, parse
from ingest.reading import Format, Reading, Recogniser
from ingest.urls import without_fragment

_SEPARATOR = re.compile(rb"From .{0,200}\b\d\d?:\d\d\b.{0,20}\b\d{4}\b|From - ?$", re.MULTILINE)
_ESCAPED = re.compile(rb">+From ")
_HEADERS = re.compile(rb"(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*+)++")
_FROM = re.compile(rb"^from:", re.IGNORECASE | re.MULTILINE)
_BY_MACHINE = re.compile(rb"^(?:message-id|received|mime-version):", re.IGNORECASE | re.MULTILINE)
_LEADING = b"\xef\xbb\xbf \t\r\n"
_UTF_16 = (b"\xff\xfe", b"\xfe\xff")


def mail_formats(recognise: Recogniser) -> tuple[Format, Format]:
    """`recognise` is for the attachments."""
    return (
        Format("mbox", _is_mbox, partial(_read_mbox, recognise)),
        Format("mail", _is_message, partial(_read_message, recognise)),
    )


def _is_mbox(content: Content) -> bool:
    if content.suffix in (".mbox", ".mbx") or content.media_type == "application/mbox":
        return True
    first, _, rest = _head(content).partition(b"\n")
    return content.suffix != ".eml" and bool(_SEPARATOR.match(first) and _HEADERS.match(rest))


def _is_message(content: Content) -> bool:
    """A memo has From and To as well, so it takes a header that no person types."""
    if content.suffix == ".eml" or content.media_type == "message/rfc822":
        return True
    headers = _HEADERS.match(_head(content))
    return bool(headers and _FROM.search(headers[0]) and _BY_MACHINE.search(headers[0]))


def _read_message(recognise: Recogniser, content: Content) -> Iterator[Reading]:
    data = content.text.encode() if content.head.startswith(_UTF_16) else content.data
    yield from read_parts(recognise, parse(data.lstrip(_LEADING)), content.url)


def _read_mbox(recognise: Recogniser, content: Content) -> Iterator[Reading]:
    """A message's fragment is its own id, so it stays when others are deleted."""
    digests: dict[str, str] = {}
    for data in _messages(content):
        digest = blake2b(data, digest_size=10).hexdigest()
        name = digest
        try:
            message = parse(data)
            name = next(iter(message_ids(message, "Message-ID")), digest)
            if digests.get(name, digest) != digest:  # two messages may claim one id
                name = digest
            if name not in digests:
                digests[name] = digest
                yield from read_parts(recognise, message, _url(content, name))
        except Unreadable as error:
            yield Reading(_url(content, name), "mail", error=str(error))


def _url(content: Content, name: str) -> str:
    return f"{without_fragment(content.url)}#{quote(name, safe='@')}"


def _head(content: Content) -> bytes:
    head = content.head_text.encode() if content.head.startswith(_UTF_16) else content.head
    return re.sub(rb"\r\n?", b"\n", head.lstrip(_LEADING))


def _messages(content: Content) -> Iterator[bytes]:
    """One at a time. What is past the limit of size is not kept, and `parse` refuses the rest."""
    if not _SEPARATOR.match(_head(content)):
        if not _head(content):
            raise Unreadable("it is empty")
        raise Unreadable(
            "it does not begin with the “From ” line of an mbox"
            if content.head_text
            else "it is binary, not mail"
        )
    message = bytearray()
    for line in _lines(content):
        if _SEPARATOR.match(line):
            if message.strip(_LEADING):
                yield bytes(message).rstrip()
            message.clear()
        elif len(message) <= MAX_SIZE_IN_MEMORY:
            message += line[1:] if _ESCAPED.match(line) else line
    yield bytes(message).rstrip()


def _lines(content: Content) -> Iterator[bytes]:
    """With one kind of line end. Latin-1 hands every byte through."""
    utf_16 = content.head.startswith(_UTF_16)
    with content.open() as stream:
        text = io.TextIOWrapper(stream, "utf-16" if utf_16 else "latin-1", "replace")
        lines = (line.encode("utf-8" if utf_16 else "latin-1") for line in text)
        yield next(lines, b"").lstrip(_LEADING)
        yield from lines
