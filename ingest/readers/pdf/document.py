"""The sheets' lines as one document, with what only the whole of it tells."""

from collections import Counter
from collections.abc import Sequence

from ingest.readers.pdf.headings import demote_terms, whole_headings
from ingest.readers.pdf.hyphens import mend_broken_words
from ingest.readers.pdf.lines import PlacedLine
from ingest.readers.pdf.running import mark_running_lines
from ingest.structure.line import Line, set_struck_aside


def document_lines(sheets: Sequence[Sequence[PlacedLine]]) -> list[Line]:
    lines = [placed.line for sheet in sheets for placed in sheet]
    body_size = _body_size(lines)
    _tell_code_from_typing(lines, body_size)
    mark_running_lines(sheets, body_size)
    whole = [line for sheet in sheets for line in whole_headings(sheet, body_size)]
    lines = [line for line in whole if line.zone != "furniture"] or whole
    demote_terms(lines, body_size)
    mend_broken_words(lines)
    for number, line in enumerate(lines, 1):
        line.number = number
        set_struck_aside(line)
    return lines


def _body_size(lines: Sequence[Line]) -> float:
    letters: Counter[tuple[bool, float]] = Counter()
    for line in lines:
        letters[line.zone == "body", line.style.size] += len(line.text)
    # Tables are often smaller, and may hold most of the text.
    return max(letters, key=lambda kind: letters[kind] * (4 if kind[0] else 1))[1]


def _tell_code_from_typing(lines: Sequence[Line], body_size: float) -> None:
    """A typewriter's letters are no code where they are large, or the document has no others."""
    letters: Counter[str] = Counter()
    for line in lines:
        letters[line.zone] += len(line.text)
    typewritten = letters["code"] > 4 * letters["body"]
    for line in lines:
        if line.zone == "code" and (typewritten or line.style.size > 1.15 * body_size):
            line.zone = "body"
