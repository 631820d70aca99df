"""The structure of a Word document."""

import zipfile
import zlib

from ingest.errors import Unreadable
from ingest.readers.docx.lines import word_lines
from ingest.readers.docx.package import Package, open_package
from ingest.readers.docx.runs import is_prompt
from ingest.readers.docx.styles import Styles
from ingest.readers.docx.tables import word_tables
from ingest.readers.docx.xml import Element
from ingest.structure.analyser import analyse
from ingest.structure.document import Document, Inferred
from ingest.structure.line import Hints
from ingest.tables.table import Table
from ingest.values.dates import clean_date
from ingest.values.keywords import clean_keywords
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
        package = _open(data)
        styles = Styles(package.styles)
        tables = word_tables(package.body, styles)
        lines, hints = list(word_lines(package, styles, tables.keys())), _hints(package.properties)
    except _DAMAGE as error:
        raise Unreadable("it is damaged, or is not a Word document") from error
    return analyse(lines, hints, wrapped=False), tuple(tables.values())


def _open(data: bytes) -> Package:
    if not data:
        raise Unreadable("it is empty")
    if data.startswith(_COMPOUND_FILE):
        raise Unreadable("it has a password, or is in the old .doc format; save it as plain .docx")
    return open_package(data)


def _hints(properties: Element) -> Hints:
    def said(name: str) -> str:
        return str(properties.findtext(f"{{*}}{name}") or "")

    evidence = ("document properties",)
    title = None if is_prompt(said("title")) else clean_file_title(tidy(said("title")))
    creators = () if is_prompt(said("creator")) else clean_names(said("creator"))
    return Hints(
        titles=(Inferred(title, evidence),) if title else (),
        creators=tuple(Inferred(name, evidence) for name in creators),
        language=said("language"),
        # Properties that nobody filled in are the template's, and so is their timestamp.
        file_date=clean_date(said("created")[:10]) if creators else None,
        keywords=tuple(
            Inferred(keyword, (f"{name} in the document properties",))
            for name in ("keywords", "category")
            for keyword in clean_keywords(said(name))
        ),
    )
