"""The parts of a document from which key phrases are taken."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from ingest.aspects import cues
from ingest.aspects.heading_phrases import label_of
from ingest.aspects.key_phrases.prose import prose_of, without_code
from ingest.values.text import fold, is_japanese

# In characters of English. A text says early what it is about, and so the cost has a bound.
_MOST_READ = 10_000
_OPENING = 400
_LONGEST_HEADING = 300
_JAPANESE_DENSITY = 2.5
_SENTENCE_END = re.compile(r"\.\s|。|$")
_RUNNING = re.compile(r"(?<!\S)[a-z]{4,}[ ,.?!]|^[a-z]|[a-z][.?!]$|[ぁ-ん]|。")
_SPEAKER = re.compile(r"[.?!]\s+[A-Z]{2}: ")
"""The initials before a turn in an interview."""
# "Re: [users] ", which a list and a mail program put before a subject.
_SUBJECT_PREFIX = re.compile(r"^(?:(?:re\d*|fwd?|aw): *|\[[\w.:-]+(?: \d+)?\] *)+", re.I)


class Part(NamedTuple):
    heading: str
    text: str
    depth: int = 0


class Text(NamedTuple):
    title: str
    parts: Sequence[Part]
    """In their order, each before its own subdivisions."""
    people: Sequence[str] = ()
    """Its creators and addressees."""
    is_message: bool = False


class Place(IntEnum):
    TITLE = auto()
    HEADING = auto()
    OPENING = auto()
    BODY = auto()


def passages_of(text: Text) -> dict[Place, str]:
    title = fold(text.title[:_LONGEST_HEADING])
    headings, paragraphs, read = [], [], 0.0
    for part in _own_parts(text.parts):
        headings.append(heading := without_code(fold(part.heading[:_LONGEST_HEADING])))
        density = _JAPANESE_DENSITY if is_japanese(part.text[:_OPENING]) else 1
        own = part.text[: int((_MOST_READ - read) / density)]
        paragraphs.append(prose_of(own if part.depth else _without_front(own, title)))
        if (read := read + (len(heading) + len(own)) * density + 1) >= _MOST_READ:
            break
    body = _SPEAKER.sub(" . ", " . ".join(filter(None, paragraphs)))
    density = _JAPANESE_DENSITY if is_japanese(body[:_OPENING]) else 1
    end = _SENTENCE_END.search(body, int(_OPENING / density), 2 * _OPENING)
    cut = end.end() if end else len(body)
    return {
        Place.TITLE: without_code(_SUBJECT_PREFIX.sub("", title) if text.is_message else title),
        Place.OPENING: body[:cut],
        Place.HEADING: _SPEAKER.sub(" . ", " . ".join(["", *filter(None, headings)])),
        Place.BODY: body[cut:],
    }


def _without_front(text: str, title: str) -> str:
    """Before the first heading stand the title again, authors and addresses: all in capitals."""
    lines = (line for line in text.split("\n") if not line or _RUNNING.search(line))
    return "\n".join(line for line in lines if not line or fold(line) != title)


def _own_parts(parts: Sequence[Part]) -> Iterator[Part]:
    """All but references, licences and the like, with what stands under them."""
    skipped = None
    for part in parts:
        if skipped is None or part.depth <= skipped:
            is_back_matter = 0 < len(part.heading) < 40 and cues.is_cue(
                "back_matter", label_of(part.heading)
            )
            skipped = part.depth if is_back_matter else None
            if not is_back_matter:
                yield part
