"""The table of formats. The first that recognises some content reads it."""

from collections.abc import Iterable

from ingest.content import Content
from ingest.harvest.warc import warc_format
from ingest.page import HTML, MARKDOWN
from ingest.pdf.format import PDF
from ingest.rdf.formats import RDF_FORMATS
from ingest.reading import Format, Reading
from ingest.structure.formats import DOCUMENT_FORMATS, TEXT

WARC = warc_format(lambda capture: read(capture))
FORMATS: tuple[Format, ...] = (WARC, PDF, *DOCUMENT_FORMATS, *RDF_FORMATS, MARKDOWN, HTML, TEXT)


def recognise(content: Content) -> Format | None:
    return next((format for format in FORMATS if format.recognises(content)), None)


def read(content: Content) -> Iterable[Reading]:
    """The content's readings; none if it is of another kind. Raises `Unreadable`."""
    format = recognise(content)
    return format.read(content) if format else ()
