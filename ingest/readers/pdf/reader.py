"""A PDF as a reading. Each page is parsed once, for its tables and for its lines."""

from dataclasses import replace

from pypdfium2 import PdfDocument, PdfiumError, raw

from ingest.content import Content
from ingest.errors import Unreadable
from ingest.readers.ocr.scan import Scan
from ingest.readers.pdf.bookmarks import apply_bookmarks
from ingest.readers.pdf.document import document_lines
from ingest.readers.pdf.pages import Pages
from ingest.readers.pdf.properties import read_hints
from ingest.readers.pdf.scans import ScannedSheets, render_page
from ingest.readers.pdf.stand_in_font import use_stand_in_font
from ingest.reading import Reading
from ingest.structure.analyser import analyse

SECONDS_FOR_A_PAGE = 10.0


def read_pdf(
    content: Content, *, use_bookmarks: bool = True, page_seconds: float = SECONDS_FOR_A_PAGE
) -> Reading:
    scans = ScannedSheets(Scan(content.data, render_page))
    with _open(content.data) as pdf:
        pages = Pages(pdf, scans, page_seconds)
        if not any(pages.sheets):
            raise Unreadable(pages.why_no_text())
        lines = document_lines(pages.sheets)
        if use_bookmarks:
            apply_bookmarks(pdf, lines)
        hints = read_hints(pdf, content.data)
    document = analyse(lines, hints, wrapped=True, pages=pages.first)
    return Reading(
        content.url,
        "pdf",
        document=replace(document, scanned=scans.scanned),
        tables=tuple(placed.table for placed in pages.tables),
        warnings=tuple(pages.problems),
    )


def _open(data: bytes) -> PdfDocument:
    if not data.strip():
        raise Unreadable("it is empty")
    if b"%PDF-" not in data[:1024]:
        raise Unreadable("it is named like a PDF, but is not one")
    use_stand_in_font()
    try:
        return PdfDocument(data)
    except PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Unreadable("the PDF is encrypted; save a copy that needs no password") from error
        cut_short = "" if b"%%EOF" in data[-2048:] else ": its end is missing"
        raise Unreadable(f"the PDF is damaged{cut_short}") from error
