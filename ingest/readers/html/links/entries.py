"""Which links a list files, and which it only mentions while describing those."""

import re
from collections.abc import Sequence

from ingest.aspects import cues
from ingest.aspects.keywords import keyword_key
from ingest.aspects.links import Entry
from ingest.readers.html.links.passages import Passage, Spot
from ingest.readers.html.links.wording import ADDRESS, LETTER, completed, entries_of, is_name
from ingest.urls import CODE_HOSTS, address_of

_MAX_SHORT_LINE = 160
_MAX_OTHER_HOMES = 3

_TAGS = re.compile(r"\[[^\]]{,20}\]|\([^)]{,20}\)|【[^】]{,20}】|:[a-z0-9_+-]+:")
_BETWEEN_PEERS = re.compile(r"\s*(?:[,、，|｜/／・·•&+;]\s*)?(?:(?:and|or)\s+)?")
_SETS_OFF = re.compile(r"""[-–—.,:：;(（\["“'‘「『→>]\s*$""")


def mark_entries(passages: Sequence[Passage]) -> None:
    """Give each passage its entries, and each entry the description that follows it."""
    owner: Passage | None = None
    for index, passage in enumerate(passages):
        spots = _filed_spots(passage)
        if passage.line.level and not any(spot.url for spot in spots):
            owner = None
        elif owner and _belongs_to(owner, passage, spots):
            passage.describes = True
            if not spots or _repeats(owner, spots):
                owner.entries[-1] = completed(owner, passage, spots)
            _add_other_homes(owner, passage)
        elif spots:
            passage.entries = entries_of(passage, spots, _cell_before(passages, index))
            owner = passage
            _add_other_homes(owner, passage)
        else:
            owner = None


def _filed_spots(passage: Passage) -> list[Spot]:
    """The links that the line, seen alone, is about."""
    written = [spot for spot in passage.spots if spot.end > spot.start]
    if not written:
        return [spot for spot in passage.spots if _is_banner(spot, passage)]
    if not _is_subject(written[0], passage):
        return []
    filed = written[:1]
    for spot in written[1:]:
        is_peer = _BETWEEN_PEERS.fullmatch(passage.line.text, filed[-1].end, spot.start)
        if not (is_peer and is_name(spot)):
            break
        filed.append(spot)
    return filed


def _is_banner(image: Spot, passage: Passage) -> bool:
    words = re.findall(r"\w+", image.text)
    return not passage.line.level and not any(cues.is_cue("badge", word) for word in words)


def _is_subject(spot: Spot, passage: Passage) -> bool:
    text = passage.line.text
    before, after = text[: spot.start], text[spot.end :]
    if not LETTER.search(_TAGS.sub("", before)) or 2 * len(spot.text) >= len(text):
        return True
    is_set_off = bool(_SETS_OFF.search(before) or ADDRESS.fullmatch(spot.text))
    if passage.line.item or passage.tag == "dt":
        return is_set_off
    is_series = len(passage.spots) > 1 and before.rstrip().endswith((":", "："))
    return is_series or (is_set_off and len(text) <= _MAX_SHORT_LINE and not LETTER.search(after))


def _belongs_to(owner: Passage, passage: Passage, spots: list[Spot]) -> bool:
    """Whether a line goes on about the entry before it."""
    line, first = passage.line, owner.line
    if spots and _repeats(owner, spots):
        return True
    if owner.cell and passage.cell and owner.cell != passage.cell:
        same_row = owner.cell.row is passage.cell.row
        is_named = any(is_name(spot) for spot in spots)
        return same_row and (not is_named or (owner.cell.row.is_record and not first.item))
    is_inside = (
        line.indent > first.indent
        or (bool(first.item) and line.indent == first.indent and not line.item)
        or (bool(first.level) and not line.level)
    )
    if not spots:
        return is_inside or (not line.item and line.indent == first.indent and not line.gap)
    if not is_inside:
        return False
    opens_with_name = is_name(spots[0]) or bool(LETTER.search(line.text[: spots[0].start]))
    is_sentence = not line.item and 2 * sum(len(spot.text) for spot in spots) < len(line.text)
    return is_sentence or not opens_with_name


def _repeats(owner: Passage, spots: list[Spot]) -> bool:
    """A banner, a name and a written-out address may all link to one page."""
    url = owner.entries[-1].url
    return bool(url) and all(address_of(spot.url) == address_of(url) for spot in spots)


def _add_other_homes(owner: Passage, passage: Passage) -> None:
    """An entry's "Source code" or "Website" link is to the same thing, so it is filed too."""
    entry, *peers = owner.entries[:2]
    if peers or not entry.name:
        return
    if homes := [spot.url for spot in passage.spots if _is_other_home(spot, entry)]:
        owner.entries = [entry._replace(other_urls=(*entry.other_urls, *homes)[:_MAX_OTHER_HOMES])]


def _is_other_home(spot: Spot, entry: Entry) -> bool:
    if not spot.url or spot.url == entry.url:
        return False
    host, *path = address_of(spot.url).split("/")
    is_repository = host in CODE_HOSTS and len(path) == 2
    is_namesake = is_repository and keyword_key(path[1]) == keyword_key(entry.name)
    return is_namesake or cues.is_cue("other_home", spot.text.strip("[]()# "))


def _cell_before(passages: Sequence[Passage], index: int) -> str:
    """The text to the left of a link in its row."""
    here, before = passages[index], passages[max(index - 1, 0)]
    is_beside = here.cell and before.cell and before.cell.row is here.cell.row
    return before.line.text if is_beside and before.cell != here.cell and not before.spots else ""
