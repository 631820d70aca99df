"""A PDF as a reading."""

import pypdfium2 as pdfium

from ingest.content import Content
from ingest.errors import Unreadable
from ingest.reading import Reading
from ingest.structure.document import Document


def read_pdf(content: Content) -> Reading:
    try:
        with pdfium.PdfDocument(content.data) as pdf:
            text = "\n".join(page.get_textpage().get_text_range() for page in pdf)
    except pdfium.PdfiumError as error:
        raise Unreadable(f"the PDF cannot be opened: {error}") from error
    return Reading(content.url, "pdf", document=Document(text=text))
