"""Finding the page on which some words stand."""

from contextlib import closing
from pathlib import Path

from pypdfium2 import PdfDocument

from ingest.values.text import letters

_PIECE = 12


def page_with(path: Path, words: str) -> int | None:
    """The first page that has the most of them, piece by piece: they may run over a page's end."""
    wanted = letters(words)
    pieces = [wanted[at : at + _PIECE] for at in range(0, len(wanted), _PIECE)]
    best, most = None, 0
    with closing(PdfDocument(path)) as document:
        for number, page in enumerate(document, 1):
            with closing(page):
                text = letters(page.get_textpage().get_text_bounded())
            if (found := sum(piece in text for piece in pieces)) > most:
                best, most = number, found
            if most == len(pieces):
                break
    return best
