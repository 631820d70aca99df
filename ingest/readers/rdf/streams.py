"""The text of a file that may not fit in memory."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import filterfalse, islice
from typing import IO

from ingest.content import HEAD_SIZE, Content
from ingest.decoding import with_encoding

_LARGE = 4 * 1024 * 1024
_PIECES = 64


def is_large(content: Content) -> bool:
    with content.open() as stream:
        return stream.seek(_LARGE) == _LARGE and bool(stream.read(1))


@contextmanager
def open_text(content: Content) -> Iterator[IO[str]]:
    if not is_large(content):
        yield io.StringIO(content.text, newline="")
        return
    encoding, _ = with_encoding(_sample(content), content.charset)
    with content.open() as stream:
        codec = "utf-8-sig" if content.head.startswith(codecs.BOM_UTF8) else encoding
        yield io.TextIOWrapper(stream, codec, "replace", newline="")


def _sample(content: Content) -> bytes:
    """The head, and the first pieces that are not ASCII: those may come late."""
    with content.open() as stream:
        pieces = iter(lambda: stream.read(HEAD_SIZE) + stream.readline(HEAD_SIZE), b"")
        return b"".join((next(pieces), *islice(filterfalse(bytes.isascii, pieces), _PIECES)))
