"""PDF as an entry of the formats table. Light: the reader is imported when a PDF is met."""

from collections.abc import Iterator

from ingest.content import Content
from ingest.reading import Format, Reading


def _is_pdf(content: Content) -> bool:
    # A server may answer for a PDF with a page about it.
    is_named_so = content.suffix == ".pdf" and "html" not in content.media_type
    return is_named_so or content.head.lstrip().startswith(b"%PDF-")


def _read(content: Content) -> Iterator[Reading]:
    from ingest.readers.pdf.reader import read_pdf

    yield read_pdf(content)


PDF = Format("pdf", _is_pdf, _read)
