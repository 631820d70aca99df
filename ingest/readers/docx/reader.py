"""The structure of a Word document."""

from ingest.readers.docx.lines import word_lines
from ingest.readers.docx.package import open_package
from ingest.readers.docx.runs import runs_of
from ingest.readers.docx.styles import Styles
from ingest.readers.docx.tables import word_tables
from ingest.readers.docx.xml import all_within
from ingest.readers.file_properties import property_hints
from ingest.readers.page_headers import with_page_headers
from ingest.readers.zipped_xml import ZippedXml
from ingest.structure.analyser import analyse
from ingest.structure.document import Document
from ingest.tables.table import Table


def read_docx(data: bytes) -> tuple[Document, tuple[Table, ...]]:
    parts = ZippedXml(data)
    package = open_package(parts)
    styles = Styles(package.styles)
    tables = word_tables(package.body, styles)
    lines = list(word_lines(package, styles, tables.keys()))
    document = analyse(lines, property_hints(parts.properties()), wrapped=False)
    headers = (
        "".join(text for _, text in runs_of(paragraph, styles))
        for header in package.page_headers
        for paragraph in all_within(header, "p")
    )
    return with_page_headers(document, headers), tuple(tables.values())
