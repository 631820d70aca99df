"""What has rows and columns and is no table: charts, prose, lists, indexes and code.

The less that rules or a caption vouch for a region, the more of these tests it has to pass.
"""

import re
from collections.abc import Callable
from itertools import pairwise

from ingest.readers.pdf.geometry import Box
from ingest.readers.pdf.phrases import Phrase
from ingest.readers.pdf.sheet import Sheet
from ingest.readers.pdf.tables.columns import columns_of
from ingest.readers.pdf.tables.marks import (
    FIGURE_CAPTION,
    LEADER,
    TABLE_CAPTION,
    is_label,
    is_number,
    is_value,
)
from ingest.readers.pdf.tables.region import Region
from ingest.readers.pdf.tables.ruling import Ruling

_PAGE_REFERENCES = re.compile(r"(?:(?:[1-9]\d{0,3}|[ivx]+)(?:, |[-–]|,?$))+")
_PLAIN_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_Column = list[Phrase]


class Candidate:
    def __init__(self, region: Region, ruling: Ruling, sheet: Sheet, caption: str) -> None:
        self.region, self.ruling, self.sheet, self.caption = region, ruling, sheet, caption
        self.rows: list[set[int]] = []
        """The columns in which each row has text."""
        self.spanning: list[Phrase] = []
        columns: list[_Column] = [[] for _ in range(len(ruling.places) + 1)]
        for strip in ruling.strips:
            self.rows.append(set())
            for phrase in (phrase for line in strip.lines for phrase in line.phrases):
                reach = columns_of(phrase, ruling.places)
                self.rows[-1].add(reach.start)
                (columns[reach.start] if len(reach) == 1 else self.spanning).append(phrase)
        self.columns = [column for column in columns if column]
        self.related = sum(len(row) > 1 for row in self.rows)
        """How many rows have texts side by side."""
        self.fullness = sum(map(len, self.rows)) / (len(self.rows) * len(columns))
        self.rules = len(region.full_rules)


def why_no_table(candidate: Candidate) -> str | None:
    """The name of the first test that speaks against it."""
    tests: list[Callable[[Candidate], bool]] = [too_few_cells, drawn_on]
    # 図表 is used for tables and charts alike.
    if not TABLE_CAPTION.match(candidate.caption) or candidate.caption.startswith("図表"):
        tests += [struck_through, axis, captioned_as_figure, mostly_empty]
        if not candidate.region.is_net:
            tests += [
                cuts_text,
                listed,
                contents,
                index,
                code,
                equations,
                prose,
                ragged,
                only_aligned,
            ]
    return next((test.__name__ for test in tests if test(candidate)), None)


def too_few_cells(candidate: Candidate) -> bool:
    return len(candidate.columns) < 2 or candidate.related < 2


def drawn_on(candidate: Candidate) -> bool:
    """Curves, or bars of many lengths: a chart or a diagram."""
    region, sheet = candidate.region, candidate.sheet
    box, size, inner = region.box, region.size, region.box.grown(-2)
    # Ticks and icons are small, and a diagonal may part the corner or strike out a cell.
    curves = [
        curve
        for curve in sheet.curves
        if inner.holds(curve)
        and 2 * size < max(curve.width, curve.height)
        and curve.width < inner.width
        and not _fills_cell(curve, candidate.ruling)
    ]
    if len(curves) > 3 or sum(c.width * c.height for c in curves) > 0.08 * box.width * box.height:
        return True
    bars = [fill for fill in sheet.fills if inner.holds(fill)]
    bars = [bar for bar in bars if not any(bar.holds(phrase.box) for phrase in region.phrases)]
    lengths = max(len({round(b.width) for b in bars}), len({round(b.height) for b in bars}))
    return lengths > max(4, 0.6 * len(bars))


def struck_through(candidate: Candidate) -> bool:
    """Vertical rules that cross its texts, as a chart's grid does."""
    region, size = candidate.region, candidate.region.size
    struck = sum(
        any(
            p.left + size < r.at < p.right - size and r.start < p.y < r.end
            for r in region.verticals
        )
        for p in (phrase.box for phrase in region.phrases)
    )
    return struck > 0.15 * len(region.phrases)


def axis(candidate: Candidate) -> bool:
    """Numbers that fall in equal steps, with little beside them. Years may fall in a table."""
    texts = (phrase.text.replace(",", "").strip("%$") for phrase in candidate.columns[0])
    numbers = [float(text) for text in texts if _PLAIN_NUMBER.fullmatch(text)]
    steps = [round(a - b, 6) for a, b in pairwise(numbers)]
    if len(steps) < 3 or (1900 < numbers[0] < 2100 and steps[0] <= 10):
        return False
    even = steps[0] > 0 and steps.count(steps[0]) >= 0.7 * len(steps)
    has_head = len(numbers) < len(candidate.columns[0])
    return even and (candidate.fullness < 0.8 or not has_head)


def captioned_as_figure(candidate: Candidate) -> bool:
    return bool(FIGURE_CAPTION.match(candidate.caption)) and candidate.fullness < 0.7


def mostly_empty(candidate: Candidate) -> bool:
    ruling = candidate.ruling
    width = len(ruling.places) + 1
    cells = sum(width - len(strip.open_above | strip.open_left) for strip in ruling.strips)
    least = 0.3 if candidate.region.is_net else 0.5
    texts = sum(map(len, candidate.rows))
    return texts < 0.25 * cells or candidate.related < least * len(candidate.rows)


def cuts_text(candidate: Candidate) -> bool:
    """A line that runs out of it at a side, or headings within it."""
    box, size = candidate.region.box, candidate.region.size
    level = (p for p in candidate.sheet.phrases if box.top < p.box.y < box.bottom)
    inside = [phrase for phrase in level if phrase.box.shared_width(box) > size]
    cut = any(p.box.width - p.box.shared_width(box) > 3 * size for p in inside)
    body = min(p.box.bottom for p in candidate.region.phrases) + 2 * size
    # Without rules, its usual size may be that of the headings that it has swallowed.
    text = (
        size
        if candidate.rules > 1
        else min((p.size for p in inside if len(p.text) > 8), default=size)
    )
    return cut or any(p.size > 1.3 * text and len(p.text) > 5 and p.box.top > body for p in inside)


def listed(candidate: Candidate) -> bool:
    """Texts beside bullets or numbers: a list, references, or numbered lines."""
    texts = [c for c in candidate.columns if _share(c, is_label) <= 0.7 and not _counts(c)]
    full = [column for column in texts if len(column) > 0.4 * len(candidate.rows)]
    return len(full) < 2 and len(texts) < len(candidate.columns) and not _has_numbers(texts)


def contents(candidate: Candidate) -> bool:
    """Titles, perhaps numbered, and page numbers that never fall."""
    *_, titles, last = candidate.columns
    pages = [int(phrase.text) for phrase in last if re.fullmatch(r"\d{1,4}", phrase.text)]
    if len(pages) < max(3, 0.6 * len(last)) or _share(titles, is_value) > 0.5:
        return False
    rising = sum(a <= b for a, b in pairwise(pages)) >= 0.9 * (len(pages) - 1)
    return rising and candidate.rules < 3


def index(candidate: Candidate) -> bool:
    """Dots that lead from terms to page numbers. In a table they lead to several numbers."""
    box = candidate.region.box
    led = sum(box.holds(p.box) and bool(LEADER.search(p.text)) for p in candidate.sheet.phrases)
    pages = [_share(column, _PAGE_REFERENCES.fullmatch) > 0.5 for column in candidate.columns]
    numbers = [_share(column, is_value) > 0.8 for column in candidate.columns]
    several = any(a and b for a, b in pairwise(numbers))
    return led >= 0.2 * len(candidate.rows) and any(pages) and not several and candidate.rules < 3


def code(candidate: Candidate) -> bool:
    """Typewriter letters, unless they set out numbers or stand under a ruled head."""
    words = [w for p in candidate.region.phrases for w in p.words if not w.text.isdigit()]
    typed = sum(len(word.text) for word in words if word.font.monospaced)
    cells = [phrase for column in candidate.columns[1:] for phrase in column]
    numbers = len(candidate.columns) > 2 and _share(cells, is_number) > 0.6
    return (
        typed > 0.75 * sum(len(w.text) for w in words)
        and not numbers
        and not _has_ruled_head(candidate)
    )


def equations(candidate: Candidate) -> bool:
    signs = sum("=" in phrase.text for phrase in candidate.region.phrases)
    return signs > 0.6 * candidate.related and not _has_ruled_head(candidate)


def prose(candidate: Candidate) -> bool:
    """Sentences in every column, or often across the columns."""
    left = candidate.region.box.left + 4 * candidate.region.size
    across = sum(phrase.is_wordy and phrase.box.left < left for phrase in candidate.spanning)
    wordy = all(sum(p.is_wordy for p in column) > 0.5 * len(column) for column in candidate.columns)
    return (wordy and not _has_ruled_head(candidate)) or across > 0.35 * candidate.related


def ragged(candidate: Candidate) -> bool:
    aligned = sum(map(_count_aligned, candidate.columns))
    return aligned < 0.7 * sum(map(len, candidate.columns))


def only_aligned(candidate: Candidate) -> bool:
    """Alignment needs one more sign: a ruled or bold head, numbers, or many full rows."""
    columns, related = candidate.columns, candidate.related
    if _has_ruled_head(candidate):
        return False
    if related < 3 or candidate.fullness < 0.5:
        return True
    has_numbers = _has_numbers(columns[1:]) and (len(columns) > 2 or related > 3)
    bold_head = all(column[0].bold for column in columns) and not columns[-1][-1].bold
    is_full = len(columns) > 2 and related > 3 and candidate.fullness > 0.85
    return not (has_numbers or bold_head or is_full)


def _has_ruled_head(candidate: Candidate) -> bool:
    """A rule between its rows, near the top, and a second rule."""
    region = candidate.region
    first = min(phrase.box.y for phrase in region.phrases)
    last = max(phrase.box.y for phrase in region.phrases)
    inner = any(first < y < min(last, first + 6 * region.size) for y in region.full_rules)
    return inner and (candidate.rules > 1 or candidate.fullness > 0.9) and candidate.fullness > 0.5


def _has_numbers(columns: list[_Column]) -> bool:
    return any(
        sum(is_number(phrase.text) for phrase in column) >= max(2, 0.6 * len(column))
        and not _counts(column)
        for column in columns
    )


def _share(column: _Column, test: Callable[[str], object]) -> float:
    return sum(bool(test(phrase.text)) for phrase in column) / len(column)


def _counts(column: _Column) -> bool:
    """The numbers of lines or equations, not years."""
    numbers = [int(match[1]) for p in column if (match := re.fullmatch(r"\(?(\d{1,5})\)?", p.text))]
    steps = sum(b - a == 1 and not 1900 < a < 2100 for a, b in pairwise(numbers))
    return steps >= max(2, 0.6 * len(column))


def _fills_cell(curve: Box, ruling: Ruling) -> bool:
    edges = [ruling.box.left, *ruling.places, ruling.box.right]
    return all(any(abs(edge - x) < 3 for edge in edges) for x in (curve.left, curve.right)) and (
        curve.height < 0.5 * ruling.box.height
    )


def _count_aligned(column: _Column) -> int:
    """The phrases that share an edge or their middle with one nearby. Points may align too."""
    boxes = [phrase.box for phrase in column]
    return sum(
        any(
            min(abs(a.left - b.left), abs(a.right - b.right), abs(a.x - b.x)) < 0.35 * a.height
            for b in (*boxes[max(i - 3, 0) : i], *boxes[i + 1 : i + 4])
        )
        or is_value(column[i].text)
        or i == 0
        for i, a in enumerate(boxes)
    )
