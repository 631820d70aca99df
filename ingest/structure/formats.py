"""The formats that hold a document and no page: mail, Word, plain text."""

import re
from collections.abc import Iterator

from ingest.content import Content
from ingest.reading import Format, Reading
from ingest.structure.mail import is_mbox, is_message, read_mbox, read_message
from ingest.structure.text import read_text
from ingest.structure.text.prose import is_prose

_TEXT_SUFFIXES = {".txt", ".text", ".rst", ".rest", ".adoc", ".asciidoc", ".org", ".rd", ".rdoc"}
# README.ja, INSTALL.Debian and notes-1.2 have a dot and no extension.
_TRADITIONAL_NAME = re.compile(
    r"(?:README|INSTALL|NEWS|CHANGES|ChangeLog|HISTORY|TODO|FAQ|AUTHORS|THANKS|COPYING|LICENSE)\b"
    r"|.*\.(?:\d+|ja|jp|en|euc|sjis|jis|utf-?8)(?:\.gz)?$"
)
_DOCX_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


def _is_text(content: Content) -> bool:
    if content.suffix in _TEXT_SUFFIXES:
        return True
    name = content.name or content.url.rpartition("/")[2]
    unnamed = not content.suffix or _TRADITIONAL_NAME.match(name)
    plain = content.media_type in ("", "text/plain", "application/octet-stream")
    return bool(unnamed) and plain and is_prose(content.head_text)


def _read_text(content: Content) -> Iterator[Reading]:
    yield Reading(content.url, "text", document=read_text(content.text))


def _is_docx(content: Content) -> bool:
    if content.suffix == ".docx" or content.media_type == _DOCX_TYPE:
        return not content.name.startswith("~$")  # Word's lock file, beside an open document
    zipped = content.head.startswith(b"PK\x03\x04")
    return zipped and content.suffix in ("", ".doc") and b"word/" in content.head


def _read_docx(content: Content) -> Iterator[Reading]:
    from ingest.structure.docx import read_docx  # python-docx is slow to import

    document, tables = read_docx(content.data)
    yield Reading(content.url, "docx", document=document, tables=tables)


DOCUMENT_FORMATS: tuple[Format, ...] = (
    Format("docx", _is_docx, _read_docx),
    Format("mbox", is_mbox, read_mbox),
    Format("mail", is_message, read_message),
)
TEXT = Format("text", _is_text, _read_text)
