"""Adds to a region the rules that a reader imagines, by the method that suits its columns."""

from ingest.readers.pdf.phrases import Phrase, Row, rows_of
from ingest.readers.pdf.tables.columns import cut_at, find_columns
from ingest.readers.pdf.tables.marks import CURRENCY, is_number
from ingest.readers.pdf.tables.region import Region
from ingest.readers.pdf.tables.ruled_strips import ruled_strips
from ingest.readers.pdf.tables.ruling import Ruling
from ingest.readers.pdf.tables.spaced_strips import spaced_strips


def with_implied_rules(region: Region) -> Ruling | None:
    """None if the region has no columns."""
    lines = rows_of(region.phrases, rejoin=not region.verticals)
    if not region.is_net:
        lines = [_with_signs_joined(line) for line in lines]
    if not (places := find_columns(region, lines)):
        return None
    drawn = {vertical.at for vertical in region.verticals}
    implied = [x for x in places if x not in drawn]
    lines = [cut_at(implied, line) for line in lines]
    if 2 * len(implied) >= len(places):
        strips = spaced_strips(region, lines, places)
    else:
        strips = ruled_strips(region, [p for line in lines for p in line.phrases], places)
    strips[0].top = region.box.top
    return Ruling(region.box, places, strips)


def _with_signs_joined(line: Row) -> Row:
    """Accounts set a currency sign at the left of the column, far from its number."""
    phrases: list[Phrase] = []
    for phrase in line.phrases:
        if phrases and CURRENCY.fullmatch(phrases[-1].text) and is_number(phrase.text):
            phrases[-1] = Phrase([*phrases[-1].words, *phrase.words])
        else:
            phrases.append(phrase)
    return Row(phrases)
