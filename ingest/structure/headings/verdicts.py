"""Which series are headings. The surest signs are heard first, and the later heed them."""

from collections.abc import Sequence

from ingest.structure.headings import by_look, by_marker
from ingest.structure.headings.lookalikes import without_lookalikes
from ingest.structure.headings.series import Series
from ingest.structure.headings.setting import Setting
from ingest.structure.layout import Layout

_MADE_BY_HAND = (
    by_look.ruled,
    by_marker.dotted,
    by_marker.named,
    by_marker.counted,
    by_look.emphasised,
    by_marker.ornamented,
    by_look.listed,
    by_look.bare,
    by_marker.bulleted,
)


def choose_headings(layout: Layout, all_series: Sequence[Series]) -> list[Series]:
    setting = Setting(layout, all_series)
    setting.take([by_look.declared(each) for each in all_series if each[0].line.level is not None])
    # An author who declares headings makes no others by hand, unless far more of them.
    fewest = sum(map(len, setting.taken)) + 1 if setting.has_sections else 1
    undecided = [each for each in all_series if each[0].line.level is None and len(each) >= fewest]
    for verdict in _MADE_BY_HAND:
        found = [verdict(series, setting) for series in undecided]
        kept = (without_lookalikes(headings, setting) for headings in found if headings)
        setting.take([headings for headings in kept if len(headings) >= fewest])
        undecided = [series for series, some in zip(undecided, found, strict=True) if not some]
    taken = set(setting.headings)
    left = (each for each in all_series if each[0].line.level is None and taken.isdisjoint(each))
    capitals = (by_look.bold_capitals(series, setting) for series in left)
    setting.take([without_lookalikes(headings, setting) for headings in capitals if headings])
    return setting.taken
