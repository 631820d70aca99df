"""A page that is a picture, and who transcribes it. Light: it imports none of the engine.

A reader asks for a page's transcript. Whoever runs the reader may answer in the engine's place,
from a cache or at a later time, and the containers in between need not know.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from ingest.errors import Unreadable
from ingest.readers.ocr.transcript import Transcript

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PAGES = 2000
LONGEST_SIDE = 3000
"""In pixels: about 250 to the inch on A4."""

Render = Callable[[bytes | Path, int], "Image"]
"""Gives a file's page, counted from 1, in shades of grey."""


@dataclass(frozen=True)
class Scan:
    """A file with pages that are pictures."""

    data: bytes
    render: Render

    @cached_property
    def digest(self) -> str:
        return sha256(self.data).hexdigest()

    def transcript(self, page: int) -> Transcript:
        """Raises `Unreadable`, which costs only this page."""
        if page > MOST_PAGES:
            raise Unreadable(f"left out, as OCR reads only the first {MOST_PAGES:,} pages")
        if transcriber := _transcriber.get():
            return transcriber(self, page)
        return transcribe_page(self.render, self.data, page)


Transcriber = Callable[[Scan, int], Transcript]
_transcriber: ContextVar[Transcriber | None] = ContextVar("transcriber", default=None)


@contextmanager
def transcribed_by(transcriber: Transcriber) -> Iterator[None]:
    token = _transcriber.set(transcriber)
    try:
        yield
    finally:
        _transcriber.reset(token)


def transcribe_page(render: Render, file: bytes | Path, page: int) -> Transcript:
    from ingest.readers.ocr.engine import transcribe

    return transcribe(render(file, page))
