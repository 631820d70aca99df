"""Regions that a net of rules marks out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from ingest.readers.pdf.geometry import Box, Rule, around
from ingest.readers.pdf.phrases import Phrase, rows_of
from ingest.readers.pdf.sheet import Sheet
from ingest.readers.pdf.tables.marks import NOTE, is_caption, is_number, is_value
from ingest.readers.pdf.tables.outside_rules import with_head, with_stub
from ingest.readers.pdf.tables.region import Region, region_at


def nets(sheet: Sheet) -> list[Box]:
    """The smallest first, so that a frame does not swallow the tables in it."""
    if len(sheet.horizontals) < 2 or not sheet.verticals:
        return []
    from ingest.readers.pdf.tables.lattice import find_nets  # camelot is slow to import

    boxes = find_nets([*sheet.horizontals, *_edges_at_verticals(sheet)], sheet.verticals)
    return sorted(boxes, key=lambda box: box.width * box.height)


def netted_regions(box: Box, sheet: Sheet, phrases: Sequence[Phrase]) -> Iterator[Region]:
    """The parts of a net that have columns, without a caption or notes that it frames too."""
    whole = region_at(box, sheet, phrases)
    if not whole or not whole.verticals:
        return
    ys = sorted({box.top, box.bottom, *whole.full_rules})
    bands = [Box(box.left, top, box.right, bottom) for top, bottom in pairwise(ys)]
    for apart, run in groupby(bands, key=lambda band: _is_apart(band, whole)):
        part = None if apart else region_at(around(run), sheet, whole.phrases)
        if part and part.verticals:
            yield replace(_with_head_and_stub(part, sheet, phrases), is_net=True)


def _with_head_and_stub(net: Region, sheet: Sheet, phrases: Sequence[Phrase]) -> Region:
    """A net that starts with data may have its head above it, and its rows' names beside it."""
    rows = rows_of(net.phrases)
    box, places = net.box, sorted({rule.at for rule in net.verticals})
    names = [row.phrases[0].text for row in rows[1:] if row.box.left < places[0]]
    if 2 * sum(map(is_value, names)) >= len(names) and (box := with_stub(box, phrases)) != net.box:
        places.insert(0, net.box.left)
    if any(is_number(phrase.text) for phrase in rows[0].phrases[1:]):
        box = with_head(box, places, phrases)
    return (box != net.box and region_at(box, sheet, phrases)) or net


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


def _is_apart(band: Box, net: Region) -> bool:
    """Whether a band without columns is a caption, a note or blank, rather than a row."""
    if any(rule.covers(band.top, band.bottom) > 0.3 for rule in net.verticals):
        return False
    columns_above = any(rule.start < band.top - 3 for rule in net.verticals)
    at_an_end = not (columns_above and any(rule.end > band.bottom + 3 for rule in net.verticals))
    rows = rows_of(phrase for phrase in net.phrases if band.holds(phrase.box))
    if not rows:
        return at_an_end or band.height > 2 * net.size
    if is_caption(rows[0].text) or NOTE.match(rows[0].text):
        return True
    if 2 * sum(len(row.phrases) > 1 for row in rows) > len(rows):
        return False
    return at_an_end and (len(rows) > 1 or rows[0].box.width > 0.7 * band.width)
