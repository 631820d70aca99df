"""Word as an entry of the formats table."""

from collections.abc import Iterator

from ingest.content import Content
from ingest.reading import Format, Reading

_DOCX_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


def _is_docx(content: Content) -> bool:
    if content.suffix == ".docx" or content.media_type == _DOCX_TYPE:
        return not content.name.startswith("~$")  # Word's lock file, beside an open document
    zipped = content.head.startswith(b"PK\x03\x04")
    return zipped and content.suffix in ("", ".doc") and b"word/" in content.head


def _read_docx(content: Content) -> Iterator[Reading]:
    from ingest.readers.docx.reader import read_docx  # lxml is slow to import

    document, tables = read_docx(content.data)
    yield Reading(content.url, "docx", document=document, tables=tables)


DOCX = Format("docx", _is_docx, _read_docx)
