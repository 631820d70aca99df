"""What OCR makes of one page."""

from typing import NamedTuple


class TextLine(NamedTuple):
    """In points, on the page turned and straightened so that most of its text runs rightwards."""

    text: str
    left: float
    right: float
    y: float
    size: float


class Transcript(NamedTuple):
    width: float = 0
    height: float = 0
    lines: tuple[TextLine, ...] = ()
