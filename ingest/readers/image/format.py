"""Images as an entry of the formats table. Light: the reader is imported when one is met."""

from collections.abc import Iterator

from ingest.content import Content
from ingest.reading import Format, Reading

_MAGIC = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"II+\0")
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".tif", ".tiff")
_CAMERA_RAW = (".arw", ".cr2", ".dng", ".nef", ".nrw", ".pef", ".srw")
"""These begin as a TIFF does."""
_FEWEST_BYTES = 512
"""No page fits in fewer, so it does not matter if such a file is whole."""


def _is_image(content: Content) -> bool:
    if not (head := content.head):
        return content.suffix in IMAGE_SUFFIXES
    return (
        head.startswith(_MAGIC) and len(head) >= _FEWEST_BYTES and content.suffix not in _CAMERA_RAW
    )


def _read(content: Content) -> Iterator[Reading]:
    from ingest.readers.image.reader import read_image

    if reading := read_image(content):
        yield reading


IMAGE = Format("image", _is_image, _read)
