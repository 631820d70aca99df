"""What an entry calls its target, and what it says of it."""

import re
from collections.abc import Sequence

from ingest.aspects import cues
from ingest.aspects.links import Entry
from ingest.readers.html.links.passages import Passage, Spot
from ingest.urls import address_of

MAX_NAME = 200
MAX_DESCRIPTION = 300
_MAX_CAPTION = 40

LETTER = re.compile(r"[^\W\d_]")
ADDRESS = re.compile(r"(?:https?://|www\.)\S+")
_AFTER_NAME = re.compile(r"\s[-–—]+\s|[:：](?:\s|$)|：|\s*[(（\[]")
_EDGES = " -–—:：,、;|/>→…・*"
_FIGURES_FIRST = re.compile(r"^[\s.]*(?:[(\[][^()\[\]]*[)\]]\s*[-–—:]\s)?")  # (★ 120) - Does …
_LEFTOVERS = re.compile(r"\s?[(\[][^\w()\[\]]*[)\]]|\s?:[a-z0-9_+-]+:")  # empty brackets, emoji
# Two words, or a sentence of one: a status such as "archived" or "★ 2k MIT" describes nothing.
_PROSE = re.compile(r"[^\W\d_]{2}[,:]? [^\W\d_]+(?![\w-]*\d)|[ぁ-ヺ㐀-鿿]{2}|^[^\W\d_]+\.$")


def is_side_link(spot: Spot) -> bool:
    """Such as "here", "PDF" or "GitHub"; but "GitHub" is the name of github.com itself."""
    word = spot.text.strip("[]()（）.:!> ")
    if not cues.is_cue("side_link", word):
        return False
    address = address_of(spot.url)
    return "/" in address or word.lower() not in address


def is_name(spot: Spot) -> bool:
    return bool(LETTER.search(spot.text)) and not (ADDRESS.match(spot.text) or is_side_link(spot))


def entries_of(passage: Passage, spots: Sequence[Spot], beside: str) -> list[Entry]:
    """A link without a name takes the words before it, in its line or in the cell `beside` it."""
    description = _description(passage, spots[-1].end)
    before, *rest = _AFTER_NAME.split(passage.line.text[: spots[0].start] or beside, maxsplit=1)
    name = before.strip(_EDGES)[:MAX_NAME] if LETTER.search(before) else ""
    said_before = "".join(rest).strip(_EDGES + "([")[:MAX_DESCRIPTION]
    return [
        Entry(spot.url, spot.text[:MAX_NAME], description)
        if is_name(spot)
        else Entry(spot.url, name, description or said_before)
        for spot in spots
    ]


def completed(owner: Passage, passage: Passage, spots: Sequence[Spot]) -> Entry:
    """The owner's last entry, with the name or the description that a later line gives it."""
    entry, text = owner.entries[-1], passage.line.text
    is_bare_banner = not (owner.line.text or entry.description or entry.name)
    if not entry.name and spots and is_name(spots[0]):
        entry = entry._replace(name=spots[0].text[:MAX_NAME])
    elif is_bare_banner and not spots and passage.is_field and len(text) <= _MAX_CAPTION:
        return entry._replace(name=text)
    if entry.description:
        return entry
    return entry._replace(description=_description(passage, spots[-1].end if spots else 0))


def _is_bracketed(spot: Spot, text: str) -> bool:
    """First in brackets that hold only links: (Demo, Source)."""
    return text.endswith(("(", "["), 0, spot.start) and text.startswith((")", "]", ","), spot.end)


def _description(passage: Passage, start: int) -> str:
    """The rest of a line, without its side links."""
    text, parts = passage.line.text, []
    for spot in passage.spots:
        if start <= spot.start < spot.end and (not is_name(spot) or _is_bracketed(spot, text)):
            parts.append(text[start : spot.start])
            start = spot.end
    rest = _LEFTOVERS.sub("", "".join([*parts, text[start:]])[: 2 * MAX_DESCRIPTION])
    rest = " ".join(_FIGURES_FIRST.sub("", rest).strip(_EDGES).split())
    if len(rest) > MAX_DESCRIPTION:
        rest = rest[: MAX_DESCRIPTION - 1].rstrip() + "…"
    return rest if _PROSE.search(rest) else ""
