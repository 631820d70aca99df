"""The formats that hold a document and no page: plain text, mail, Word."""

from collections.abc import Iterator

from ingest.content import Content
from ingest.reading import Format, Reading
from ingest.structure.text import read_text


def _read_text(content: Content) -> Iterator[Reading]:
    document = read_text(content.text)
    yield Reading(content.url, "text", document=document)


DOCUMENT_FORMATS: tuple[Format, ...] = ()
TEXT = Format("text", lambda content: content.suffix == ".txt", _read_text)
