"""The keyword in the name of a folder, or in a heading of a site's own index."""

import re
import unicodedata
from functools import cache, lru_cache

from ingest.aspects import cues
from ingest.aspects.heading_phrases import MAX_CHARACTERS, label_of
from ingest.values.text import is_japanese

_MOST_WORDS = 5

_COUNTER = re.compile(
    r"\(\d+\)|(?<![a-z\d])v\d[\d.]*$| - (?:copy|コピー)$|のコピー$", re.IGNORECASE
)
_DATE = (
    r"(?:(?:fy ?)?(?:19|20)\d\d(?:[-. ]?[01]\d)?(?:[-. ]?[0-3]\d)?(?![\da-z])(?:年度?)?"
    r"|(?:令和|平成|昭和)(?:\d+|元)年度?|\d\d?月(?:\d\d?日)?|第\d+[回章部期])"
)
_NUMBERED = re.compile(rf"^(?:(?:{_DATE}|0\d+(?!\w)|\d\d?(?=[-._]\D))[-._ ]*)+", re.IGNORECASE)
_DATED = re.compile(rf"(?:[-._ ]*(?<![\da-z]){_DATE}){{1,3}}$", re.IGNORECASE)
_MAILBOX = re.compile(r"\.(?:mbox|sbd|imapmbox)$")
_MADE_BY_A_PROGRAM = re.compile(
    r"(?=.*\d)(?:[\da-f]{7,}|[\da-f]{8}-[\da-f-]+)"  # a hash or a UUID
    r"|www\..*|.*\.(?:com|org|edu|gov|jp|uk|example|test)"  # a saved site
    r"|.+[_.]files|__.+__|.*[@=\ufffd].*",
    re.IGNORECASE,
)
_IDLE_LISTS = ("idle_name", "no_subject", "vague", "generic_start", "generic_end", "navigation")


def folder_keywords(name: str) -> list[str]:
    """A Maildir writes a folder in a folder as .Work.Grants."""
    if _MADE_BY_A_PROGRAM.fullmatch(name):
        return []
    names = name.split(".") if name.startswith(".") else [_MAILBOX.sub("", name)]
    return list(filter(None, (_keyword(each, is_slug=" " not in each) for each in names)))


def heading_keyword(heading: str) -> str | None:
    is_about_the_site = any(cues.is_cue(name, heading) for name in ("housekeeping", "patrons"))
    is_sentence = heading.rstrip().endswith(("?", "？", "!", "！", "。", "."))
    label = label_of(heading)
    if is_about_the_site or is_sentence or (len(label) == 1 and label.isascii()):  # A to Z
        return None
    return _keyword(label, is_slug=False)


@lru_cache(maxsize=4096)
def _keyword(name: str, *, is_slug: bool) -> str | None:
    text = unicodedata.normalize("NFKC", name[:200])
    text = _DATED.sub("", _NUMBERED.sub("", _COUNTER.sub("", text).strip("_-. ")))
    words = label_of(re.sub("[-_;]" if is_slug else "[_;]", " ", text)).split()
    keyword = " ".join(words)
    if len(words) > _MOST_WORDS or len(keyword) > MAX_CHARACTERS or _is_idle(keyword):
        return None
    return keyword if cues.is_cue("set_phrases", keyword) or not all(map(_is_idle, words)) else None


def _is_idle(word: str) -> bool:
    """With a number, an idle word stays one: week3, 資料2."""
    if word.lower() in cues.written("short_names"):
        return False
    word = word.strip("0123456789.,:&()").lower()
    if is_japanese(word):
        return not _idle_japanese().sub("", word)
    if sum(map(str.isalpha, word)) < 2:
        return True
    return word in cues.written("stop") or any(cues.is_cue(name, word) for name in _IDLE_LISTS)


@cache
def _idle_japanese() -> re.Pattern[str]:
    """It has no spaces, so a name is idle if it is wholly made of idle words: 最終版資料."""
    words = (w for name in (*_IDLE_LISTS, "stop") for w in cues.written(name) if is_japanese(w))
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return re.compile(rf"(?:{'|'.join(map(re.escape, longest_first))})ー?|[の\W\d]")
