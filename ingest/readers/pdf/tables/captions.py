"""The caption that stands above or below a table."""

from collections.abc import Sequence
from itertools import pairwise

from ingest.readers.pdf.geometry import Box
from ingest.readers.pdf.phrases import Phrase, Row, join_lines, rows_of
from ingest.readers.pdf.tables.marks import is_caption
from ingest.tables.grid import cell_text

_MOST_LINES = 4


def find_caption(box: Box, phrases: Sequence[Phrase]) -> list[Row]:
    """The lines of the nearest caption, be it a table's or a figure's; none if there is none."""
    near = [p for p in phrases if p.box.shared_width(box) > -40 and p.box.shared_height(box) > -90]
    above = rows_of(p for p in near if p.box.y < box.top)[-_MOST_LINES - 1 :]
    below = rows_of(p for p in near if p.box.y > box.bottom)[:_MOST_LINES]
    found: list[tuple[float, list[Row]]] = []
    starts = [index for index, row in enumerate(above) if _opens_caption(row)]
    if starts and (lines := _paragraph(above[starts[-1] :])):
        skipped = above[starts[-1] + len(lines) :]  # such as "(in thousands)"
        distance = box.top - above[-1].box.bottom
        if len(skipped) <= 2 and distance < 3.5 * lines[0].size:
            found.append((distance + 6 * len(skipped), lines))
    if below and _opens_caption(below[0]):
        distance = below[0].box.top - box.bottom
        if distance < 3 * below[0].size:
            found.append((distance + 4, _paragraph(below)))
    return min(found, key=lambda pair: pair[0])[1] if found else []


def caption_text(lines: Sequence[Row]) -> str:
    return cell_text(join_lines(line.text for line in lines)).replace("\n", " ")


def _opens_caption(row: Row) -> bool:
    """Not a sentence about the table: Table 3 shows …"""
    words = row.text.split()
    is_sentence = len(words) > 2 and words[2].islower() and words[1][-1].isalnum()
    return is_caption(row.text) and not (is_sentence and len(row.phrases) == 1)


def _paragraph(rows: Sequence[Row]) -> list[Row]:
    lines = [rows[0]]
    for upper, lower in pairwise(rows):
        only_number = len(lines) == 1 and len(upper.text) < 16
        same_style = (
            abs(upper.size - lower.size) < 0.5 and upper.phrases[-1].bold == lower.phrases[0].bold
        )
        if lower.box.top - upper.box.bottom > (1.2 if only_number else 0.6) * upper.size:
            break
        if not (same_style or only_number):
            break
        lines.append(lower)
    return lines
