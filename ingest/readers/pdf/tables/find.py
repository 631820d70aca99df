"""A sheet's tables. The firmest evidence picks first: nets of rules, stacks of rules, alignment."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ingest.readers.pdf.flows import flows_of
from ingest.readers.pdf.geometry import Box
from ingest.readers.pdf.phrases import Phrase, Row
from ingest.readers.pdf.sheet import Sheet
from ingest.readers.pdf.tables.aligned import aligned_boxes
from ingest.readers.pdf.tables.captions import caption_text, find_caption
from ingest.readers.pdf.tables.false_tables import Candidate, why_no_table
from ingest.readers.pdf.tables.implied_rules import with_implied_rules
from ingest.readers.pdf.tables.marks import without_leaders
from ingest.readers.pdf.tables.netted import nets, netted_regions
from ingest.readers.pdf.tables.region import Region, region_at
from ingest.readers.pdf.tables.stacked import stacked_boxes, stacks
from ingest.tables.build import build_table
from ingest.tables.table import Table


@dataclass(frozen=True)
class PlacedTable:
    table: Table
    box: Box
    caption: list[Row]
    widths: list[float]
    """Of its columns."""
    first_row_is_bold: bool
    begins_page: bool
    ends_page: bool


def find_tables(sheet: Sheet, page: int) -> list[PlacedTable]:
    """From the top."""
    found: list[PlacedTable] = []
    free = [part for phrase in sheet.phrases for part in without_leaders(phrase)]
    for region in _regions(sheet, free):
        if placed := _read(region, sheet, free, page):
            found.append(placed)
            free[:] = [phrase for phrase in free if not region.box.holds(phrase.box)]
    return sorted(found, key=lambda placed: (placed.box.top, placed.box.left))


def _regions(sheet: Sheet, free: list[Phrase]) -> Iterator[Region]:
    """Each is looked for in the text that no table has taken by then."""
    for box in nets(sheet):
        yield from netted_regions(box, sheet, [*free, *sheet.turned])
    for stack in stacks(sheet):
        for box in stacked_boxes(stack, sheet, free):
            if region := region_at(box, sheet, [*free, *sheet.turned]):
                yield region
    for flow in list(flows_of(free, may_hold_tables=True)):
        for box in aligned_boxes(flow):
            if region := region_at(box, sheet, free):
                yield region


def _read(region: Region, sheet: Sheet, free: list[Phrase], page: int) -> PlacedTable | None:
    if not (ruling := with_implied_rules(region)):
        return None
    caption = find_caption(region.box, free)
    if why_no_table(Candidate(region, ruling, sheet, caption_text(caption))):
        return None
    from ingest.readers.pdf.tables.lattice import read_cells  # camelot is slow to import

    grid = read_cells(ruling)
    table = build_table(grid, caption_text(caption), page)
    if not table:
        return None
    box = region.box
    begins_page, ends_page = _at_ends_of_page(box, sheet)
    return PlacedTable(
        table,
        box,
        caption,
        widths=[right - left for left, right in pairwise([box.left, *ruling.places, box.right])],
        first_row_is_bold=all(cell.bold for cell in grid[0] if cell.text),
        begins_page=begins_page,
        ends_page=ends_page,
    )


def _at_ends_of_page(box: Box, sheet: Sheet) -> tuple[bool, bool]:
    """Whether no more than a running header stands above it, and a footer below."""
    page = sheet.box
    text_area = page.grown(-0.075 * page.height)
    heights = [p.box.y for p in sheet.phrases if text_area.top < p.box.y < text_area.bottom]
    return (
        box.top < page.top + 0.15 * page.height and sum(y < box.top for y in heights) <= 2,
        box.bottom > page.bottom - 0.25 * page.height and sum(y > box.bottom for y in heights) <= 2,
    )
