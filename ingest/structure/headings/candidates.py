"""The lines that might be headings or list items, each with what its own shape tells."""

from collections.abc import Iterator
from dataclasses import dataclass

from ingest.structure.headings.markers import Marker, marker_of
from ingest.structure.layout import Layout
from ingest.structure.line import Line
from ingest.structure.typography import (
    breaks_off,
    ends_sentence,
    has_columns,
    looks_like_code,
    unwrap,
)
from ingest.values.text import URL, width

_MOST_LINES = 3
_LONGEST = 200


@dataclass(slots=True, eq=False)
class Candidate:
    start: int
    end: int
    """The index after its last line."""
    line: Line
    text: str
    marker: Marker | None
    emphasis: tuple[str, ...]
    apart: bool
    """It does not continue the line above."""
    whole: bool
    """It is not just the beginning of a paragraph."""
    following: Line | None
    listed: bool = False
    """A table of contents names it."""

    @property
    def words(self) -> str:
        return self.text[self.marker.length :] if self.marker else self.text

    @property
    def numbers(self) -> tuple[int, ...]:
        return self.marker.numbers if self.marker else ()

    @property
    def is_set_off(self) -> bool:
        return self.following is not None and self.following.gap > 0

    @property
    def is_outdented(self) -> bool:
        return self.following is not None and self.following.indent > self.line.indent

    @property
    def is_link(self) -> bool:
        return sum(len(anchor.text) for anchor in self.line.anchors) > len(self.words) * 0.8

    @property
    def is_phrase(self) -> bool:
        """Whether it reads like a heading: words on their own, and no sentence."""
        words = self.words
        return (
            self.apart
            and self.whole
            and len(words) <= _LONGEST
            and any(map(str.isalpha, self.text))
            and not (ends_sentence(words) or breaks_off(words) or "。" in words)
            and not (has_columns(words) or URL.search(words))
        )

    def is_label(self, columns: int) -> bool:
        """Whether it is a phrase, short and not code."""
        short = self.is_phrase and self.is_shorter_than(columns)
        return short and not looks_like_code(self.words.strip("=-#* "))

    def is_shorter_than(self, columns: int) -> bool:
        return width(self.words) < columns


def find_candidates(layout: Layout) -> Iterator[Candidate]:
    lines = layout.lines
    markers = [marker_of(line.text) if line.zone == "body" else None for line in lines]
    end, above = 0, None
    for index, (line, marker) in enumerate(zip(lines, markers, strict=True)):
        if index < end or line.zone != "body":
            continue
        if (
            not (layout.wrapped or marker or line.item or line.level is not None)
            and len(line.text) > _LONGEST
        ):
            continue
        previous = lines[index - 1]
        parted = not index or line.gap > 0 or line.style[:4] != previous.style[:4]
        if not (parted or marker or line.level is not None or line.item or not layout.wrapped):
            continue
        end, whole = _extent(layout, markers, index)
        text = line.text if end == index + 1 else unwrap(each.text for each in lines[index:end])
        apart = (
            parted
            or not layout.runs_on(index - 1)
            or ends_sentence(previous.text)
            or (above is not None and above.end == index and above.marker is not None)
        )
        following = lines[end] if end < len(lines) else None
        emphasis = layout.emphasis(line)
        above = Candidate(index, end, line, text, marker, emphasis, apart, whole, following)
        yield above


def _extent(layout: Layout, markers: list[Marker | None], start: int) -> tuple[int, bool]:
    """Where a heading that begins here would end, and whether a heading could end there."""
    _lines, first = layout.lines, layout.lines[start]
    stands_out = markers[start] or first.level is not None or layout.emphasis(first)
    if layout.runs_on(start) and not stands_out:
        return start + 1, False
    end = start + 1
    while layout.runs_on(end - 1) and not markers[end]:
        if end - start == _MOST_LINES:
            return start + 1, False
        end += 1
    return end, True
