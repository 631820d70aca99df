"""Which links a list files, and which it only mentions while describing those."""

import re
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urlsplit

from ingest.aspects import cues
from ingest.aspects.keywords import keyword_key
from ingest.aspects.link import Entry
from ingest.aspects.reader.passages import Passage, Spot
from ingest.urls import CODE_HOSTS, address_of

MAX_NAME = 200
MAX_DESCRIPTION = 300
_MAX_SHORT_LINE = 160
_MAX_CAPTION = 40

_LETTER = re.compile(r"[^\W\d_]")
_TAGS = re.compile(r"\[[^\]]{,20}\]|\([^)]{,20}\)|【[^】]{,20}】|:[a-z0-9_+-]+:")
_BETWEEN_PEERS = re.compile(r"\s*(?:[,、，|｜/／・·•&+;]\s*)?(?:(?:and|or)\s+)?")
_SETS_OFF = re.compile(r"""[-–—.,:：;(（\["“'‘「『→>]\s*$""")
_AFTER_NAME = re.compile(r"\s[-–—]+\s|[:：](?:\s|$)|：|\s*[(（\[]")
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+")
_EDGES = " -–—:：,、;|/>→…・*"
_PREFIX = re.compile(r"^[\s.]*(?:[(\[][^()\[\]]*[)\]]\s*[-–—:]\s)?")
_WORDS = re.compile(r"[^\W\d_]{2}[,:]? [^\W\d_]+(?![\w-]*\d)|[ぁ-ヺ㐀-鿿]{2}|^[^\W\d_]+\.$")
_TRAILER = re.compile(r"(?:\s*[(\[][^\w()\[\]]*[)\]])+|\s*:[a-z0-9_+-]+:")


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
                owner.entries[-1] = _completed(owner, passage, spots)
            _add_other_homes(owner, passage)
        elif spots:
            beside = _cell_before(passages, index)
            passage.entries = [_entry(passage, spot, spots, beside) for spot in spots]
            owner = passage
            _add_other_homes(owner, passage)
        else:
            owner = None


def is_name(text: str) -> bool:
    """Not "here", "PDF" or an address."""
    word = text.strip("[]()（）.:!> ")
    return bool(_LETTER.search(word)) and not (
        _ADDRESS.fullmatch(word) or cues.is_cue("side_link", word)
    )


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
        if not (is_peer and is_name(spot.text)):
            break
        filed.append(spot)
    return filed


def _is_banner(image: Spot, passage: Passage) -> bool:
    words = re.findall(r"\w+", image.text)
    return not passage.line.level and not any(cues.is_cue("badge", word) for word in words)


def _is_subject(spot: Spot, passage: Passage) -> bool:
    text = passage.line.text
    before, after = text[: spot.start], text[spot.end :]
    if not _LETTER.search(_TAGS.sub("", before)) or 2 * len(spot.text) >= len(text):
        return True
    is_set_off = bool(_SETS_OFF.search(before) or _ADDRESS.fullmatch(spot.text))
    if passage.line.item or passage.tag == "dt":
        return is_set_off
    is_series = len(passage.spots) > 1 and before.rstrip().endswith((":", "："))
    return is_series or (is_set_off and len(text) <= _MAX_SHORT_LINE and not _LETTER.search(after))


def _belongs_to(owner: Passage, passage: Passage, spots: list[Spot]) -> bool:
    """Whether a line goes on about the entry before it."""
    line, first = passage.line, owner.line
    if spots and _repeats(owner, spots):
        return True
    if owner.cell and passage.cell and owner.cell != passage.cell:
        same_row = owner.cell.row is passage.cell.row
        is_named = any(is_name(spot.text) for spot in spots)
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
    opens_with_name = is_name(spots[0].text) or bool(_LETTER.search(line.text[: spots[0].start]))
    is_sentence = not line.item and 2 * sum(len(spot.text) for spot in spots) < len(line.text)
    return is_sentence or not opens_with_name


def _repeats(owner: Passage, spots: list[Spot]) -> bool:
    """A banner, a name and a written-out address may all link to one page."""
    url = owner.entries[-1].url
    return bool(url) and all(address_of(spot.url) == address_of(url) for spot in spots)


def _add_other_homes(owner: Passage, passage: Passage) -> None:
    """An entry's "Source code" or "Website" link is to the same thing, so it is filed too."""
    entry = owner.entries[-1]
    for spot in passage.spots if len(owner.entries) == 1 and entry.name else ():
        is_namesake = keyword_key(spot.url.rstrip("/").rpartition("/")[2]) == keyword_key(
            entry.name
        )
        is_home = cues.is_cue("other_home", spot.text.strip("[]()# ")) or (
            is_namesake and urlsplit(spot.url).hostname in CODE_HOSTS and spot.url.count("/") <= 5
        )
        if spot.url and is_home and spot.url != entry.url:
            owner.entries[-1] = entry = replace(entry, other_urls=(*entry.other_urls, spot.url))


def _cell_before(passages: Sequence[Passage], index: int) -> str:
    """The text to the left of a link in its row."""
    here, before = passages[index], passages[max(index - 1, 0)]
    is_beside = here.cell and before.cell and before.cell.row is here.cell.row
    return before.line.text if is_beside and before.cell != here.cell and not before.spots else ""


def _entry(passage: Passage, spot: Spot, filed: list[Spot], beside: str) -> Entry:
    description = _description(passage, filed[-1].end)
    if is_name(spot.text):
        return Entry(spot.url, spot.text[:MAX_NAME], description)
    name, *rest = _AFTER_NAME.split(passage.line.text[: spot.start] or beside, maxsplit=1)
    name = name.strip(_EDGES)
    description = description or "".join(rest).strip(_EDGES + "([")[:MAX_DESCRIPTION]
    return Entry(spot.url, name[:MAX_NAME] if is_name(name) else "", description)


def _completed(owner: Passage, passage: Passage, spots: list[Spot]) -> Entry:
    """The entry with the name or the description that a later line gives it."""
    entry, text = owner.entries[-1], passage.line.text
    is_banner = not owner.line.text and not entry.description and not entry.name
    if not entry.name and spots and is_name(spots[0].text):
        entry = replace(entry, name=spots[0].text[:MAX_NAME])
    elif is_banner and not spots and passage.is_field and len(text) <= _MAX_CAPTION:
        return replace(entry, name=text)
    if entry.description:
        return entry
    return replace(entry, description=_description(passage, spots[-1].end if spots else 0))


def _description(passage: Passage, start: int) -> str:
    """The rest of a line, without its side links."""
    text, parts = passage.line.text, []
    for spot in passage.spots:
        if spot.start >= start and spot.end > spot.start and not is_name(spot.text):
            parts.append(text[start : spot.start])
            start = spot.end
    rest = _TRAILER.sub("", "".join([*parts, text[start:]])[: 2 * MAX_DESCRIPTION])
    rest = _PREFIX.sub("", rest).strip(_EDGES)
    if len(rest) > MAX_DESCRIPTION:
        rest = rest[: MAX_DESCRIPTION - 1].rstrip() + "…"
    return " ".join(rest.split()) if _WORDS.search(rest) else ""
