"""A sheet's tables. The firmest evidence picks first: nets of rules, stacks of rules, alignment."""

from collections.abc import Iterator
from dataclasses import dataclass

from ingest.pdf.flows import flows_of
from ingest.pdf.geometry import Box
from ingest.pdf.phrases import Phrase, Row
from ingest.pdf.sheet import Sheet
from ingest.pdf.tables.aligned import aligned_boxes
from ingest.pdf.tables.captions import caption_text, find_caption
from ingest.pdf.tables.impostors import Candidate, why_no_table
from ingest.pdf.tables.lattice import read_cells
from ingest.pdf.tables.marks import without_leaders
from ingest.pdf.tables.netted import nets, netted_regions
from ingest.pdf.tables.region import Region, region_at
from ingest.pdf.tables.ruling import rule
from ingest.pdf.tables.stacked import stacked_boxes, stacks
from ingest.tables.build import build_table
from ingest.tables.table import Table


@dataclass(frozen=True)
class PlacedTable:
    table: Table
    box: Box
    caption: list[Row]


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
    if not (ruling := rule(region)):
        return None
    caption = find_caption(region.box, free)
    if why_no_table(Candidate(region, ruling, sheet, caption_text(caption))):
        return None
    table = build_table(read_cells(ruling), caption_text(caption), page)
    return PlacedTable(table, region.box, caption) if table else None
