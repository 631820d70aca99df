"""Outlook's .msg files (MS-OXMSG), each as the MIME message that the mail reader takes."""

import io
import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.message import Message
from email.utils import format_datetime, quote
from enum import IntEnum

import compressed_rtf
from olefile import DEFECT_INCORRECT, MAGIC, OleFileIO
from striprtf.striprtf import rtf_to_text

from ingest.decoding import code_page_charset, with_encoding
from ingest.errors import Unreadable
from ingest.readers.mail import mime


class _Tag(IntEnum):
    MESSAGE_CLASS = 0x001A
    SUBJECT = 0x0037
    SUBMIT_TIME = 0x0039
    REPRESENTED_NAME = 0x0042
    TRANSPORT_HEADERS = 0x007D
    RECIPIENT_TYPE = 0x0C15
    SENDER_NAME = 0x0C1A
    SENDER_ADDRESS = 0x0C1F
    DELIVERY_TIME = 0x0E06
    BODY = 0x1000
    RTF_BODY = 0x1009
    HTML_BODY = 0x1013
    MESSAGE_ID = 0x1035
    IN_REPLY_TO = 0x1042
    DISPLAY_NAME = 0x3001
    ADDRESS = 0x3003
    DATA = 0x3701
    SHORT_FILE_NAME = 0x3704
    FILE_NAME = 0x3707
    MEDIA_TYPE = 0x370E
    SMTP_ADDRESS = 0x39FE
    INTERNET_CODE_PAGE = 0x3FDE
    CODE_PAGE = 0x3FFD
    SENDER_SMTP_ADDRESS = 0x5D01


_PROPERTIES = "__properties_version1.0"
_ENCLOSED = "__substg1.0_3701000D"
# The length of the header of a storage's list of properties.
_IN_FILE, _IN_ENCLOSED, _IN_PART = 32, 24, 8
_TO = 1
_EPOCH = datetime(1601, 1, 1, tzinfo=UTC)
_SEALED = re.compile(r"IPM\.Note\.(?:SMIME|rpmsg\..*)", re.IGNORECASE)
_HEADERS_START = re.compile(r"^[\w-]+:", re.MULTILINE)


class _Storage:
    """The properties of a message, a recipient or an attachment."""

    def __init__(self, file: OleFileIO, path: list[str], header: int, charset: str = "") -> None:
        self._file, self._path = file, path
        rows = self._stream(_PROPERTIES)[header:]
        whole = rows[: len(rows) // 16 * 16]
        self.numbers: dict[int, int] = dict(struct.iter_unpack("<2xH4xQ", whole))
        page = self.integer(_Tag.CODE_PAGE) or self.integer(_Tag.INTERNET_CODE_PAGE)
        self._charset = code_page_charset(page) if page else charset

    def integer(self, tag: _Tag) -> int:
        return self.numbers.get(tag, 0) & 0xFFFFFFFF

    def binary(self, tag: _Tag, type: str = "0102") -> bytes:
        return self._stream(f"__substg1.0_{tag:04X}{type}")

    def text(self, *tags: _Tag) -> str:
        """The first that has a value, in Unicode or in the message's code page."""
        for tag in tags:
            if wide := self.binary(tag, "001F").decode("utf-16-le", "replace").rstrip("\0"):
                return wide
            if narrow := self.binary(tag, "001E").rstrip(b"\0"):
                return with_encoding(narrow, self._charset)[1]
        return ""

    def inner(self, name: str, header: int = _IN_PART) -> "_Storage | None":
        path = [*self._path, name]
        is_there = self._file.exists([*path, _PROPERTIES])
        return _Storage(self._file, path, header, self._charset) if is_there else None

    def numbered(self, kind: str) -> Iterator["_Storage"]:
        """Outlook leaves a gap in the numbers where one was deleted."""
        depth, prefix = len(self._path), f"__{kind}_version1.0_#"
        for path in self._file.listdir(streams=False, storages=True):
            is_own = path[:-1] == self._path and path[depth].lower().startswith(prefix)
            if is_own and (storage := self.inner(path[depth])):
                yield storage

    def _stream(self, name: str) -> bytes:
        path = [*self._path, name]
        return bytes(self._file.openstream(path).read()) if self._file.exists(path) else b""


def as_mime(data: bytes) -> Message:
    if not data.startswith(MAGIC):
        raise Unreadable("it is no Outlook message" if data else "it is empty")
    try:
        file = OleFileIO(io.BytesIO(data), raise_defects=DEFECT_INCORRECT)
        if not file.exists(_PROPERTIES):
            raise Unreadable("it is no Outlook message, but another kind of Office file")
        storage = _Storage(file, [], _IN_FILE)
        if _SEALED.fullmatch(storage.text(_Tag.MESSAGE_CLASS)):
            raise Unreadable("it is encrypted, or sealed with S/MIME")
        return _message(storage)
    except (OSError, ValueError, IndexError, struct.error) as error:
        raise Unreadable("it is cut off or damaged") from error


def _message(storage: _Storage) -> Message:
    """The headers with which it arrived are kept, and its properties fill the gaps."""
    transport = storage.text(_Tag.TRANSPORT_HEADERS)
    start = _HEADERS_START.search(transport)  # Exchange puts a line of its own above them
    message = mime.parse(transport[start.start() :].encode()) if start else mime.blank()
    del message["Content-Type"], message["Content-Transfer-Encoding"], message["Subject"]
    for name, value in _headers(storage).items():
        if value and name not in message:
            message[name] = " ".join(value.split())
    message["Content-Type"] = "multipart/mixed"
    message.set_payload([_body(storage), *map(_attachment, storage.numbered("attach"))])
    return message


def _headers(storage: _Storage) -> dict[str, str]:
    sender = storage.text(_Tag.REPRESENTED_NAME, _Tag.SENDER_NAME)
    addressees = (
        _mailbox(each.text(_Tag.DISPLAY_NAME), each.text(_Tag.SMTP_ADDRESS, _Tag.ADDRESS))
        for each in storage.numbered("recip")
        if each.integer(_Tag.RECIPIENT_TYPE) & 0xF == _TO
    )
    return {
        "Subject": storage.text(_Tag.SUBJECT),
        "From": _mailbox(sender, storage.text(_Tag.SENDER_SMTP_ADDRESS, _Tag.SENDER_ADDRESS)),
        "To": ", ".join(filter(None, addressees)),
        "Date": _date(
            storage.numbers.get(_Tag.SUBMIT_TIME) or storage.numbers.get(_Tag.DELIVERY_TIME)
        ),
        "Message-ID": storage.text(_Tag.MESSAGE_ID),
        "In-Reply-To": storage.text(_Tag.IN_REPLY_TO),
    }


def _mailbox(name: str, address: str) -> str:
    """Within Exchange an address is a path in a directory, which tells a reader nothing."""
    address = address if "@" in address else ""
    return f'"{quote(name)}" <{address}>' if name else address


def _date(ticks: int | None) -> str:
    """In UTC, since the file does not keep the sender's zone."""
    with suppress(OverflowError):
        return format_datetime(_EPOCH + timedelta(microseconds=ticks // 10)) if ticks else ""
    return ""


def _body(storage: _Storage) -> Message:
    if (text := storage.text(_Tag.BODY)).strip():
        return _part("text/plain; charset=utf-8", text.encode())
    if html := storage.text(_Tag.HTML_BODY):
        return _part("text/html; charset=utf-8", html.encode())
    if data := storage.binary(_Tag.HTML_BODY):
        return _part("text/html", data)
    return _part("text/plain; charset=utf-8", _rtf_text(storage.binary(_Tag.RTF_BODY)))


def _rtf_text(compressed: bytes) -> bytes:
    try:
        rtf = compressed_rtf.decompress(compressed) if compressed else b""
    except Exception as error:  # the library raises no narrower kind
        raise Unreadable("its text is damaged") from error
    text = rtf_to_text(rtf.decode("latin-1"), errors="replace").rstrip("\0")
    return str(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()


def _attachment(storage: _Storage) -> Message:
    if enclosed := storage.inner(_ENCLOSED, _IN_ENCLOSED):
        part = _part("message/rfc822", b"")
        part.set_payload([_message(enclosed)])
    elif (media_type := storage.text(_Tag.MEDIA_TYPE)) == "multipart/signed":
        return mime.parse(storage.binary(_Tag.DATA))  # the whole of a signed message
    else:
        part = _part(media_type or "application/octet-stream", storage.binary(_Tag.DATA))
    name = storage.text(_Tag.FILE_NAME, _Tag.SHORT_FILE_NAME, _Tag.DISPLAY_NAME)
    part["Content-Disposition"] = f'attachment; filename="{quote(name)}"'
    return part


def _part(media_type: str, data: bytes) -> Message:
    part = mime.blank()
    part["Content-Type"] = media_type
    part.set_payload(data)
    return part
