"""One analyser for every format: lines in, a document out."""

from collections.abc import Sequence

from ingest.structure.document import Division, Document, Inferred
from ingest.structure.headings import find_headings
from ingest.structure.line import Hints, Line


def analyse(lines: Sequence[Line], hints: Hints | None = None, *, wrapped: bool) -> Document:
    """`wrapped`: lines end at the margin (text, PDF), not with their paragraphs (HTML, Word)."""
    hints = hints or Hints()
    first = Inferred(lines[0].text, ("first line",), lines[0].number) if lines else None
    headings = find_headings(lines, wrapped=wrapped)
    return Document(
        title=hints.titles[0] if hints.titles else first,
        text="\n".join(line.text for line in lines),
        divisions=tuple(Division("section", lines[i].text, page=lines[i].page) for i in headings),
    )
