"""The bodies on a cover that names no person."""

import re
from collections.abc import Sequence

from ingest.structure.document import Inferred
from ingest.structure.front.page.strips import Strip, Strips
from ingest.structure.front.page.titles import Block
from ingest.values.cues import Cue
from ingest.values.names.trimming import is_body
from ingest.values.text import is_japanese, tidy

_NO_NAME = re.compile(r"[\d:：。、，《]")
_LONGEST = 80


def find_agencies(page: Strips, titles: Sequence[Block]) -> tuple[Inferred, ...]:
    """Those below the title. An office goes with the agency above it."""
    start = max(title.last.bottom for title in titles)
    bodies = [strip for strip in page.all if strip.bottom > start and _is_agency(strip)]
    own = [
        strip
        for strip in bodies
        if strip.above not in bodies or not strip.cues.ending(Cue.OFFICE) or "法人" in strip.text
    ]
    if len(own) > 1 and not all(is_japanese(strip.text) for strip in own):
        return ()  # a department and its university, or two partners: nothing tells
    return tuple(each.inferred(tidy(each.text), "on the cover", "an organisation") for each in own)


def _is_agency(strip: Strip) -> bool:
    text = tidy(strip.text)
    if strip.is_prose or strip.is_address or len(text) > _LONGEST or _NO_NAME.search(text):
        return False
    if strip.cues.has(Cue.OVERSEER, Cue.OTHER_DATE, Cue.VENUE, Cue.TITLE_WORD):
        return False
    return text[0].isalpha() and is_body(text.replace(" ", "") if is_japanese(text) else text)
