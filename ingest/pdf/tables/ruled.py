"""Regions that a net of rules marks out."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ingest.pdf.geometry import Box, Rule
from ingest.pdf.phrases import Phrase, rows_of
from ingest.pdf.sheet import Sheet
from ingest.pdf.tables.lattice import find_grids
from ingest.pdf.tables.marks import NOTE, is_caption
from ingest.pdf.tables.region import Region, region_at


def grid_boxes(sheet: Sheet) -> list[Box]:
    """The smallest first, so that a frame does not swallow the tables in it."""
    if len(sheet.horizontals) < 2 or not sheet.verticals:
        return []
    boxes = find_grids([*sheet.horizontals, *_edges_at_verticals(sheet)], sheet.verticals)
    return sorted(boxes, key=lambda box: box.width * box.height)


def ruled_regions(box: Box, sheet: Sheet, phrases: Sequence[Phrase]) -> Iterator[Region]:
    """The parts of a net that have columns, without a caption or notes that it frames too."""
    whole = region_at(box, sheet, phrases)
    if not whole or not whole.verticals:
        return
    ys = sorted({box.top, box.bottom, *whole.full_rules})
    run: list[Box] = []
    for band in [*(Box(box.left, top, box.right, bottom) for top, bottom in pairwise(ys)), None]:
        if band and not _is_apart(band, whole, at_an_end=not run or band.bottom > box.bottom - 4):
            run.append(band)
        elif run:
            region = region_at(run[0]._replace(bottom=run[-1].bottom), sheet, whole.phrases)
            if region and region.verticals:
                yield region
            run = []


def _edges_at_verticals(sheet: Sheet) -> list[Rule]:
    """Shading joins a net where it reaches over several of its columns, as a shaded head does."""
    return [
        edge
        for edge in sheet.shade_edges
        if any(
            edge.start + 5 < rule.at < edge.end - 5 and rule.start - 3 < edge.at < rule.end + 3
            for rule in sheet.verticals
        )
    ]


def _is_apart(band: Box, region: Region, *, at_an_end: bool) -> bool:
    if any(rule.covers(band.top, band.bottom) > 0.3 for rule in region.verticals):
        return False
    rows = rows_of(phrase for phrase in region.phrases if band.holds(phrase.box))
    if not rows:
        return at_an_end or band.height > 2 * region.size
    if is_caption(rows[0].text) or NOTE.match(rows[0].text):
        return True
    if 2 * sum(len(row.phrases) > 1 for row in rows) > len(rows):
        return False
    return at_an_end and (len(rows) > 1 or rows[0].box.width > 0.7 * band.width)
