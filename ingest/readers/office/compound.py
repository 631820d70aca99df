"""The compound files of Office 97 to 2003: which kind one is, and its properties."""

import io
import re
from datetime import datetime

from olefile import OleFileIO

from ingest.decoding import code_page_charset, decode

_KINDS = {
    "EncryptedPackage": "encrypted",
    "EncryptedSummary": "encrypted",
    "WordDocument": "doc",
    "PowerPoint Document": "ppt",
    "Workbook": "xls",
    "Book": "xls",
}
_KEY_RECORD = re.compile(rb"\x09\x08\x10\0.{16}(?:\x86\0\0\0)?\x2f\0", re.DOTALL)
"""FilePass follows BOF and WriteProtect. calamine takes such a workbook for no workbook."""


def compound_kind(data: bytes) -> str:
    file = OleFileIO(io.BytesIO(data))
    if file.exists("Workbook") and _KEY_RECORD.match(file.openstream("Workbook").read(32)):
        return "encrypted"
    return next((kind for stream, kind in _KINDS.items() if file.exists(stream)), "")


def compound_properties(data: bytes) -> dict[str, str]:
    found = OleFileIO(io.BytesIO(data)).get_metadata()
    page = (found.codepage or 0) & 0xFFFF  # it is stored with a sign

    def text(value: bytes | str | datetime | None) -> str:
        if isinstance(value, bytes):
            return decode(value, code_page_charset(page)) or ""
        return str(value or "")

    return {
        "title": text(found.title),
        "creator": text(found.author),
        "created": text(found.create_time),
        "keywords": text(found.keywords),
        "category": text(found.category),
    }
