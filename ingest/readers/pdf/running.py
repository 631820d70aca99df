"""Running headers and footers: lines at one height near the edge of many pages.

They may name the chapter and so change, but then they repeat for a while or count the pages.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ingest.readers.pdf.headings import CHAPTER_WORD
from ingest.readers.pdf.lines import PlacedLine
from ingest.structure.line import Line

_NUMBER = re.compile(r"\d{1,5}")
_ONLY_PAGE_NUMBER = re.compile(
    r"(?:[-–—(] ?|Page )?(?:\d{1,3}|[ivx]{1,6})(?: ?(?:/|of) ?\d{1,4})?(?: ?[-–—)])?"
)


def mark_running_lines(sheets: Sequence[Sequence[PlacedLine]], body_size: float) -> None:
    places: dict[tuple[int, float], list[Line]] = {}
    for sheet in sheets:
        for line, y, _ in _at_edges(sheet):
            size = line.style.size
            key = next(
                (key for step in (0, -1, 1) if (key := (round(y) + step, size)) in places),
                (round(y), size),
            )
            places.setdefault(key, []).append(line)
            if size <= 1.2 * body_size and _ONLY_PAGE_NUMBER.fullmatch(line.text):
                line.zone = "furniture"
    for (_, size), lines in places.items():
        pages = len({line.page for line in lines})
        if size > 1.2 * body_size:  # the title of a chapter or slide, unless most pages have it
            runs = pages > max(2, len(sheets) / 2) and len({line.text for line in lines}) == 1
        else:
            runs = pages >= max(2, min(len(sheets) // 4, 8)) and _repeat_or_count(lines)
        if runs:
            # Larger than the text, the first may be the title, which the other pages repeat.
            for line in lines[size > body_size and lines[0].page == 1 :]:
                line.zone = "furniture"


def _at_edges(sheet: Sequence[PlacedLine]) -> Iterator[PlacedLine]:
    """The outermost lines at the top and at the foot, if space sets them off from the rest."""
    heights = sorted({round(placed.y) for placed in sheet})
    for ordered in (heights, heights[::-1]):
        for count in range(1, min(3, len(ordered)) + 1):
            outer = [placed for placed in sheet if round(placed.y) in ordered[:count]]
            if (
                count == len(ordered)
                or abs(ordered[count] - ordered[count - 1]) > 1.7 * outer[0].line.style.size
            ):
                yield from (placed for placed in outer if _may_run(placed.line))
                if count == len(ordered):  # met again from the foot, they would seem to repeat
                    return
                break


def _may_run(line: Line) -> bool:
    return line.zone != "table" and not CHAPTER_WORD.fullmatch(line.text)


def _repeat_or_count(lines: Sequence[Line]) -> bool:
    wordings = Counter(_NUMBER.sub("", line.text).strip() for line in lines)
    repeated = sum(count for count in wordings.values() if count > 1)
    offsets = Counter(
        offset
        for line in lines
        for offset in {int(number) - (line.page or 0) for number in _NUMBER.findall(line.text)}
    )
    counted = max(offsets.values(), default=0)
    return repeated > 0.6 * len(lines) or counted > max(2, 0.6 * len(lines))
