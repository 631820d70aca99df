"""The structure of a Word document."""

import io
import zipfile
import zlib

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
from ingest.values.dates import clean_date
from ingest.values.names import clean_names
from ingest.values.text import tidy
from ingest.values.titles import clean_file_title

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
    evidence = ("document properties",)
    title = clean_file_title(tidy(properties.title))
    creators = clean_names(properties.author)
    # Properties that nobody filled in are the template's, and so is their timestamp.
    created = properties.created if creators else None
    return Hints(
        titles=(Inferred(title, evidence),) if title else (),
        creators=tuple(Inferred(name, evidence) for name in creators),
        language=properties.language,
        file_date=clean_date(created.date().isoformat()) if created else None,
    )
