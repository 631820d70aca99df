"""EPUB as an entry of the formats table."""

from collections.abc import Iterator

from ingest.content import Content
from ingest.reading import Format, Reading

_EPUB_TYPE = "application/epub+zip"


def _is_epub(content: Content) -> bool:
    if content.suffix == ".epub" or content.media_type == _EPUB_TYPE:
        return True
    return (
        content.head.startswith(b"PK") and content.head[30:58] == f"mimetype{_EPUB_TYPE}".encode()
    )


def _read_epub(content: Content) -> Iterator[Reading]:
    from ingest.readers.epub.reader import read_epub  # lxml is slow to import

    yield read_epub(content)


EPUB = Format("epub", _is_epub, _read_epub)
