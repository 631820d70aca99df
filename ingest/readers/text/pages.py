"""Running headers and footers: the lines that repeat at the edges of pages."""

import re
from collections import Counter
from itertools import groupby

from ingest.structure.line import Line

_EDGE = 2
_VARYING = re.compile(r"[\d\s]+|^[ivx]+$")
_PAGE_NUMBER = re.compile(r"\[Page \d+\]$")


def without_running_lines(lines: list[Line]) -> list[Line]:
    if not lines:
        return lines
    pages = [list(page) for _, page in groupby(lines, lambda line: line.page)]
    edges = [{id(line): line for line in (*page[:_EDGE], *page[-_EDGE:])} for page in pages]
    pages_with = Counter(key for edge in edges for key in set(map(_key, edge.values())))
    # Left and right pages may differ, and the first has none.
    often = max(3, len(pages) // 3)
    running = {
        identity
        for edge in edges
        for identity, line in edge.items()
        if pages_with[_key(line)] >= often or _PAGE_NUMBER.search(line.text[-15:])
    }
    # What heads the first page is the title, even if the other pages repeat it.
    running -= {id(line) for line in pages[0][:_EDGE] if any(map(str.isalpha, line.text))}
    return [line for line in lines if id(line) not in running]


def _key(line: Line) -> str:
    """Without its numbers if it could hold a page's, which "Chapter 2" does not."""
    is_label = len(line.text.split()) <= 2 and line.text[0].isalpha() and "age" not in line.text
    return line.text if is_label else _VARYING.sub("", line.text)
