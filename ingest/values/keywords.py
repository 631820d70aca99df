"""Lists of keywords, as people print them and as files hold them."""

import re

from ingest.values.cues import Cue, Cued
from ingest.values.text import KANJI, is_address, plain

_SEPARATOR = re.compile(r"[,;、，；·•∙⋅|｜／]|\s[/–—-]\s|\s{3,}|\t|(?:^|\s)[#＃](?=\w)")
# These are also found inside a term, so they divide only a list that has no other mark.
_WEAK_SEPARATOR = re.compile(rf"\u3000|(?<=[{KANJI}])・|・(?=[{KANJI}])|(?<=\w\w)\. ")
_AROUND = " .。．:：\"'“”‘’「」"
# key=value, an identifier, a template's [blank], a code in letters of both cases and digits.
_BY_A_PROGRAM = re.compile(
    r".*=|(?i:doi|url|isbn|issn|uuid):|[\[<{].*[\]>}]$|(?=.*[a-z][A-Z].*[a-z][A-Z].*)(?=.*\d)\S+$"
    r"|[A-Z]{3}(?=.*[a-z])(?=.*[a-z\d_-][A-Z])[\w-]{8}$|[\da-fA-F-]{16,}$"
)
_LONGEST = 100


def split_keywords(written: str) -> list[str]:
    parts = _SEPARATOR.split(written.strip())
    if len(parts) == 1:
        parts = _WEAK_SEPARATOR.split(parts[0])
    trimmed = (plain(part).rstrip(_AROUND).lstrip(_AROUND.replace(".", "")) for part in parts)
    return [part.removeprefix("and ") for part in trimmed if part]


def is_keyword(text: str) -> bool:
    """Whether a person may have chosen it to say what a document is about."""
    if len(text) > _LONGEST or not any(map(str.isalpha, text)):
        return False
    if is_address(text) or _BY_A_PROGRAM.match(text):
        return False
    return not Cued(text.rstrip("0123456789 ")).equals(Cue.NO_KEYWORD)


def clean_keywords(written: str) -> list[str]:
    return list(filter(is_keyword, split_keywords(written)))
