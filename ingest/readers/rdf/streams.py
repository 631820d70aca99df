"""The text of a file that may not fit in memory."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from ingest.content import Content
from ingest.errors import Unreadable

_LARGE = 4 * 1024 * 1024
_DECLARED_ENCODING = re.compile(r"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""")


def is_large(content: Content) -> bool:
    with content.open() as stream:
        return stream.seek(_LARGE) == _LARGE and bool(stream.read(1))


@contextmanager
def open_text(content: Content) -> Iterator[IO[str]]:
    """A small file may be in any encoding; a large one is UTF-8, or what it declares as XML."""
    if not is_large(content):
        yield io.StringIO(content.text, newline="")
        return
    declared = _DECLARED_ENCODING.match(content.head_text)
    encoding = declared[1].lower() if declared else "utf-8"
    with content.open() as stream:
        try:
            yield io.TextIOWrapper(stream, encoding.replace("utf-8", "utf-8-sig"), newline="")
        except (UnicodeDecodeError, LookupError) as error:
            raise Unreadable(f"it is not text in {encoding}: {error}") from error
