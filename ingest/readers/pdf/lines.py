"""A sheet as the analyser's lines: in reading order, with their style, indent and spacing."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from ingest.readers.pdf.flows import flows_of
from ingest.readers.pdf.geometry import Box, around
from ingest.readers.pdf.phrases import CJK, Phrase, Row
from ingest.readers.pdf.sheet import Sheet
from ingest.readers.pdf.tables.find import PlacedTable
from ingest.readers.pdf.tables.marks import is_caption
from ingest.readers.pdf.words import Word
from ingest.structure.line import Alignment, Line, Style

_COLUMN_GAP = "   "
_ONLY_NUMBERS = re.compile(r"(?:[-−]?[\d.,]+%? +){3,}[-−]?[\d.,]+%?")
"""As along a chart's axis."""


class PlacedLine(NamedTuple):
    line: Line
    y: float
    """From the top of its sheet."""
    is_full: bool = False
    """The next line's first word would not have fitted on it."""


def read_lines(sheet: Sheet, tables: Sequence[PlacedTable], page: int) -> Iterator[PlacedLine]:
    """They are numbered later. The "table" zone keeps a line as text, and from being a heading."""
    phrases = [p for p in sheet.phrases if not any(table.box.holds(p.box) for table in tables)]
    if not sheet.phrases:
        return
    size = _usual_size(sheet.phrases)
    stand_ins = {_stand_in(table.box, sheet.phrases[0].words[0], size): table for table in tables}
    captions = [row.box for table in tables for row in table.caption]
    for flow in flows_of([*phrases, *stand_ins], may_hold_tables=False):
        lane = around(row.box for row in flow)
        for row, below, gap in zip(flow, [*flow[1:], None], _gaps(flow, size), strict=True):
            y = row.box.bottom - sheet.box.top
            if text := [phrase for phrase in row.phrases if phrase not in stand_ins]:
                line = _line(Row(text), lane, sheet.box, size)
                line.gap, line.page = gap, page
                if any(box.holds(text[0].box) for box in captions) or _is_lone_caption(line):
                    line.zone = "table"
                yield PlacedLine(line, y, bool(below and _is_full(row, below, lane)))
            for table in (stand_ins[p].table for p in row.phrases if p in stand_ins):
                for number, cells in enumerate(table.rows):
                    words = _COLUMN_GAP.join(filter(None, cells)).replace("\n", " ")
                    line = Line(
                        words, 0, gap=int(not number), style=Style(size), zone="table", page=page
                    )
                    yield PlacedLine(line, y)


def _usual_size(phrases: Sequence[Phrase]) -> float:
    letters: Counter[float] = Counter()
    for phrase in phrases:
        letters[_rounded(phrase.size)] += len(phrase.text)
    return letters.most_common(1)[0][0]


def _rounded(size: float) -> float:
    return round(2 * size) / 2


def _stand_in(box: Box, word: Word, size: float) -> Phrase:
    """A phrase as wide as a table, which takes its place in the reading order."""
    return Phrase([replace(word, text="table", box=box._replace(bottom=box.top + size).grown(-1))])


def _gaps(flow: Sequence[Row], size: float) -> list[int]:
    """For each row, the room above it in lines, beyond the usual leading."""
    spaces = [(b.box.top - a.box.bottom, min(a.size, b.size)) for a, b in pairwise(flow)]
    leadings = sorted(space / em for space, em in spaces if space > -0.2 * em)
    usual = min(leadings[len(leadings) // 4], 1.2) if len(leadings) > 5 else 0.5
    # Large letters are often set more loosely.
    extra = (
        (space - (usual + 0.3 * (em > 1.3 * size)) * em) / max(em, size) for space, em in spaces
    )
    return [1, *(0 if lines < 0.25 else max(1, min(round(lines), 6)) for lines in extra)]


def _is_full(row: Row, below: Row, lane: Box) -> bool:
    first = below.phrases[0].words[0]
    word = 2 * below.size if CJK.match(first.text) else first.box.width
    # A numbered heading hangs, and a ragged one is broken early to balance its lines.
    used = row.box.right - lane.left if row.box.left < lane.left + 6 * row.size else row.box.width
    return used + word + row.size > 0.9 * lane.width


def _line(row: Row, lane: Box, page: Box, size: float) -> Line:
    words = [word for phrase in row.phrases for word in phrase.words]
    # Names of commands keep their typewriter face in a bold heading, and bullets say little.
    lettered = [word for word in words if any(map(str.isalpha, word.text))] or words
    proportional = [word for word in lettered if not word.font.monospaced]
    telling = proportional or lettered
    bold = all(word.font.bold for word in telling) or _is_bold_but_for_kanji(words)
    style = Style(
        size=_rounded(row.size),
        bold=bold,
        italic=all(word.font.italic for word in telling),
        colour=telling[0].colour if all(w.colour == telling[0].colour for w in telling) else "",
        align=_alignment(row, lane, page, size),
    )
    text = _text(row)
    lead = list(takewhile(lambda word: word.font.bold, row.phrases[0].words))
    return Line(
        text,
        0,
        indent=round(2 * (row.box.left - lane.left) / size),
        style=style,
        zone="table" if _ONLY_NUMBERS.fullmatch(text) else "body" if proportional else "code",
        lead=Phrase(lead).text if lead and not bold else "",
    )


def _is_bold_but_for_kanji(words: Sequence[Word]) -> bool:
    """Japanese fonts often have no bold face, but the heading's number shows what was meant."""
    latin = [word for word in words if not (CJK.search(word.text) or word.font.monospaced)]
    return words[0].text[0].isdigit() and words[0].font.bold and all(w.font.bold for w in latin)


def _text(row: Row) -> str:
    text = row.phrases[0].text
    for before, phrase in pairwise(row.phrases):
        is_label = before is row.phrases[0] and len(before.text) <= 8 and not before.text.isalpha()
        wide = phrase.box.left - before.box.right > (4 if is_label else 1.6) * row.size
        text += (_COLUMN_GAP if wide else " ") + phrase.text
    return text


def _alignment(row: Row, lane: Box, page: Box, size: float) -> Alignment:
    box, em = row.box, row.size
    at_margin = box.left < lane.left + min(2 * em, 0.06 * lane.width)
    is_widest = box.width > 0.97 * lane.width
    is_free = box.width < 0.6 * page.width and (is_widest or not at_margin)
    if abs(box.x - page.x) < em and (is_free or (not at_margin and em > 1.1 * size)):
        return "centre"
    if at_margin or box.width > 0.85 * lane.width:
        return "left"
    if abs(box.x - lane.x) < 0.5 * em:
        return "centre"
    flush_right = lane.right - box.right < em and box.left > lane.x - 0.2 * lane.width
    return "right" if flush_right else "left"


def _is_lone_caption(line: Line) -> bool:
    return line.gap > 0 and is_caption(line.text)
