"""Bookmarks as the levels of the lines that they point to."""

import re
from collections.abc import Sequence

from pypdfium2 import PdfDocument

from ingest.structure.line import Line

_LONGEST_HEADING = 3
"""In lines."""
_NUMBERING = re.compile(
    r"^(?:(?:chapter|appendix|part|section|付録) ?\w{1,4}\b"
    r"|第 ?\w{1,4} ?[章節部]|[a-z]?[\d.]+\b|[a-z]\b)"
)
_NOT_LETTERS = re.compile(r"[\W_]+")


def apply_bookmarks(pdf: PdfDocument, lines: Sequence[Line]) -> None:
    """Only if most are found on their pages: others name files, or count pages."""
    pages: dict[int | None, list[Line]] = {}
    for line in lines:
        if line.zone in ("body", "code"):
            pages.setdefault(line.page, []).append(line)
    levels: dict[int, int] = {}
    total = found = 0
    for bookmark in pdf.get_toc():
        total += 1
        destination = bookmark.get_dest()
        index = destination.get_index() if destination else None
        if index is not None:
            free = [line for line in pages.get(index + 1, ()) if line.number not in levels]
            heading = _find(bookmark.get_title(), free)
            found += bool(heading)
            levels |= {line.number: bookmark.level + 1 for line in heading}
    if found >= max(2, total / 2):
        for line in lines:
            if line.number in levels:
                line.level, line.zone = levels[line.number], "body"


def _find(title: str, lines: Sequence[Line]) -> Sequence[Line]:
    """The most prominent run of lines that reads as the title, with or without a number."""
    wanted = _spellings(title)
    ending = min(wanted, key=len, default="")[-1:]
    runs = [
        run
        for end, line in enumerate(lines, 1)
        if _letters(line.text[-12:]).endswith(ending)
        for start in range(max(end - _LONGEST_HEADING, 0), end)
        if wanted & _spellings(" ".join(part.text for part in lines[start:end]))
        and _is_one_heading(run := lines[start:end])
    ]
    return max(runs, key=lambda run: (run[-1].style.size, run[-1].style.bold, len(run)), default=())


def _is_one_heading(run: Sequence[Line]) -> bool:
    return all(line.style.size > 0.7 * run[-1].style.size for line in run)


def _spellings(text: str) -> set[str]:
    return {_letters(text), _letters(_NUMBERING.sub("", text.casefold()))} - {""}


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).casefold()
