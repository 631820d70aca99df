"""The structure of plain text."""

from ingest.readers.text.aozora import is_aozora, read_aozora
from ingest.readers.text.lines import text_lines
from ingest.structure.analyser import analyse
from ingest.structure.document import Document
from ingest.structure.line import Hints


def read_text(text: str, hints: Hints | None = None) -> Document:
    if is_aozora(text):
        return read_aozora(text)
    return analyse(text_lines(text), hints, wrapped=True)
