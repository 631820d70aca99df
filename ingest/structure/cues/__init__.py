"""Cue words: one list a kind, all found in one pass over a text.

A user's lists, in the folder that METAHUB_CUES names, add to those in this one.
"""

import os
import re
from collections import defaultdict
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import ahocorasick

from ingest.content import decode
from ingest.errors import Unreadable
from ingest.structure.dates import fold
from ingest.structure.typography import CJK

_SPACE_IN_JAPANESE = re.compile(rf"(?<=[{CJK}(]) (?=[{CJK})])")


class Cue(StrEnum):
    """A kind of cue. Its value is the name of its list, whose first line describes it."""

    ADDRESSEE_LABEL = "addressee-label"
    ANYBODY = "anybody"
    ASIDE = "aside"
    ATTRIBUTION = "attribution"
    CLOSING = "closing"
    COMMON_WORD = "common-word"
    CONTACT = "contact"
    CONTENTS = "contents"
    CONTRIBUTOR = "contributor"
    CREATOR_LABEL = "creator-label"
    DATE_LABEL = "date-label"
    EARLIER_MESSAGE = "earlier-message"
    EVENT_LABEL = "event-label"
    FURNITURE_HEADING = "furniture-heading"
    GIVEN_NAME = "given-name"
    HEADING_WORD = "heading-word"
    HONORIFIC = "honorific"
    MAIL_FOOTER = "mail-footer"
    MAIL_HEADER = "mail-header"
    MINUTES = "minutes"
    NAME_PREFIX = "name-prefix"
    OFFICE = "office"
    ORGANISATION = "organisation"
    OTHER_DATE = "other-date"
    PLACEHOLDER = "placeholder"
    POST = "post"
    POSTSCRIPT = "postscript"
    REVISION_LABEL = "revision-label"
    SALUTATION = "salutation"
    STATIONERY = "stationery"
    SURNAME = "surname"
    TITLE_LABEL = "title-label"
    TITLE_WORD = "title-word"


class Hit(NamedTuple):
    start: int
    end: int


class Cued:
    """A text, folded, with the cues that it holds."""

    def __init__(self, text: str) -> None:
        self.folded = folded = _folded(text)
        self._hits: dict[Cue, list[Hit]] = {}
        for last, (length, kinds) in _automaton(os.environ.get("METAHUB_CUES")).iter(folded):
            start, end = last + 1 - length, last + 1
            if not (_inside_word(folded, start) or _inside_word(folded, end)):
                for kind in kinds:
                    self._hits.setdefault(kind, []).append(Hit(start, end))

    def hits(self, kind: Cue) -> list[Hit]:
        return self._hits.get(kind, [])

    def has(self, *kinds: Cue) -> bool:
        return any(kind in self._hits for kind in kinds)

    def equals(self, *kinds: Cue) -> bool:
        """Whether it is one cue, marks around it aside."""
        return any(
            self._is_bare(0, start) and self._is_bare(end, None)
            for kind in kinds
            for start, end in self.hits(kind)
        )

    def opening(self, *kinds: Cue) -> str:
        """The longest cue with which it begins, or nothing."""
        hits = (hit for kind in kinds for hit in self.hits(kind) if self._is_bare(0, hit.start))
        return max((self.folded[start:end] for start, end in hits), key=len, default="")

    def ending(self, *kinds: Cue) -> str:
        """The longest cue with which it ends, or nothing."""
        hits = (hit for kind in kinds for hit in self.hits(kind) if self._is_bare(hit.end, None))
        return max((self.folded[start:end] for start, end in hits), key=len, default="")

    def _is_bare(self, start: int, end: int | None) -> bool:
        return not any(map(str.isalnum, self.folded[start:end]))


def _folded(text: str) -> str:
    return _SPACE_IN_JAPANESE.sub("", fold(text).lower())


def _inside_word(text: str, place: int) -> bool:
    """Only alphabets part their words; Japanese cues are found anywhere."""
    pair = text[max(place - 1, 0) : place + 1]
    return len(pair) == 2 and pair.isalnum() and max(pair) < "\u3000"


@lru_cache(maxsize=1)
def _automaton(own_folder: str | None) -> Any:
    kinds: dict[str, list[Cue]] = defaultdict(list)
    for path in (*_lists(Path(__file__).parent), *(_lists(Path(own_folder)) if own_folder else ())):
        for line in (decode(path.read_bytes()) or "").splitlines():
            if (word := _folded(line)) and not word.startswith("#"):
                kinds[word].append(Cue(path.stem.lower()))
    automaton = ahocorasick.Automaton()
    for word, of_word in kinds.items():
        automaton.add_word(word, (len(word), tuple(dict.fromkeys(of_word))))
    automaton.make_automaton()
    return automaton


def _lists(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise Unreadable(f"METAHUB_CUES names {folder}, which is not a folder")
    paths = sorted(folder.glob("[!.]*.[tT][xX][tT]"))
    for path in paths:
        if path.stem.lower() not in tuple(Cue):
            raise Unreadable(f"{path} is not a list of cues: name it one of {', '.join(Cue)}")
    return paths
