"""The structure of a Word document."""

import io
import zipfile
import zlib
from collections.abc import Iterator

import docx
from docx.document import Document as WordDocument
from docx.exceptions import PythonDocxError
from docx.opc.exceptions import OpcError

from ingest.content import MAX_SIZE_IN_MEMORY
from ingest.errors import Unreadable
from ingest.readers.docx.lines import word_lines
from ingest.readers.docx.tables import word_tables
from ingest.structure.analyser import analyse
from ingest.structure.document import Document, Inferred
from ingest.structure.line import Hints
from ingest.tables.table import Table
from ingest.values.names import is_placeholder
from ingest.values.text import tidy

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
# lxml's errors are SyntaxErrors.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    ValueError,
    SyntaxError,
    RuntimeError,
)


def read_docx(data: bytes) -> tuple[Document, tuple[Table, ...]]:
    try:
        word = _open(data)
        tables = word_tables(word)
        lines, hints = list(word_lines(word, tables.keys())), _hints(word)
    except (*_DAMAGE, OpcError, PythonDocxError) as error:
        raise Unreadable("it is damaged, or is not a Word document") from error
    return analyse(lines, hints, wrapped=False), tuple(tables.values())


def _open(data: bytes) -> WordDocument:
    if not data:
        raise Unreadable("it is empty")
    if data.startswith(_COMPOUND_FILE):
        raise Unreadable("it has a password, or is in the old .doc format; save it as plain .docx")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_SIZE_IN_MEMORY:
            raise Unreadable(f"unpacked, it is over the limit of {MAX_SIZE_IN_MEMORY >> 20} MB")
    return docx.Document(io.BytesIO(data))


def _hints(word: WordDocument) -> Hints:
    properties = word.core_properties

    def given(*values: str) -> Iterator[Inferred]:
        return (Inferred(tidy(each), ("document properties",)) for each in values if each.strip())

    # Properties that nobody filled in are the template's, and so is their date.
    own = properties.author.strip() and not is_placeholder(properties.author)
    created = properties.created.date().isoformat() if own and properties.created else ""
    return Hints(
        titles=tuple(given(properties.title)),
        creators=tuple(given(*properties.author.split(";"))),
        date=next(given(created), None),
        language=properties.language,
    )
