"""Declared values as a record takes them. One that is plainly not what it claims gives None."""

import html
import re
from collections.abc import Collection
from functools import lru_cache

from hub.catalog.keys import text_key
from ingest.structure.dates import parse_date

_LONGEST_TITLE = 500
_LONGEST_NAME = 200
_LONGEST_SUMMARY = 1000

_ADDRESS = re.compile(r"(?:https?://|www\.|mailto:|urn:)\S+|\S+@\S+\.\w+", re.IGNORECASE)
_MAILBOX = re.compile(r"\S+@\S+ \((.+)\)|(.+?) ?[<(](?:mailto:)?\S+@\S+[>)]")
_BYLINE = re.compile(r"(?:written |posted )?by[ :]+", re.IGNORECASE)
_LIST_MARK = re.compile("[;；]")
_JOINING = re.compile(r",? (?:and|&) |, | ?[、，] ?")
_ENTITY = re.compile(r"&#?\w+;")
_TAG = re.compile(r"</?(?:a|b|br|div|em|font|i|img|li|p|span|strong|ul)\b[^<>]*>", re.IGNORECASE)
_SEPARATOR = re.compile(r" [-–—·•»:]{1,2} | ?[|｜] ?")
_LANGUAGE = re.compile(r"([a-z]{2})(?:[-_]\w+)*")
_PLACEHOLDERS = {"", "-", "unknown", "null", "none", "undefined", "n/a", "不明"}
_NO_TITLES = _PLACEHOLDERS | {"untitled", "untitleddocument", "notitle", "無題", "無題ドキュメント"}
_NO_NAMES = _PLACEHOLDERS | {"admin", "administrator", "author", "user", "webmaster"}
# What programs write when they have no date.
_NO_DATES = {"0001-01-01", "1970-01-01"}


def title(text: str, site_names: Collection[str] = ()) -> str | None:
    """`site_names` are text keys. The site's name is taken off either end."""
    text = _plain(text)[:_LONGEST_TITLE]
    for cut in _SEPARATOR.finditer(text):
        before, after = text[: cut.start()], text[cut.end() :]
        if text_key(after) in site_names or text_key(before) in site_names:
            text = before if text_key(after) in site_names else after
            break
    key = text_key(text)
    return None if key in _NO_TITLES or key in site_names or _ADDRESS.fullmatch(text) else text


@lru_cache(maxsize=16384)
def names(text: str) -> tuple[str, ...]:
    """A value may name several creators: "Ann Lee; Bo Ito", "Ann Lee and Bo Ito"."""
    listed = (part.strip() for part in _LIST_MARK.split(_plain(text)))
    whole = filter(None, map(_name, listed))
    return tuple(
        name for joint in whole for name in _people_in(joint) if len(name) <= _LONGEST_NAME
    )


def _people_in(text: str) -> list[str]:
    """A comma or an "and" is also part of many a name, so each side must look like a person's."""
    parts = _JOINING.split(text)
    if len(parts) == 1 or not all(" " in part or not part.isascii() for part in parts):
        return [text]
    from ingest.structure.front.names import names_in  # it loads the cue lists

    are_people = all([name.is_person for name in names_in(part)] == [True] for part in parts)
    return parts if are_people else [text]


def _name(text: str) -> str | None:
    if mailbox := _MAILBOX.fullmatch(text):
        text = mailbox[1] or mailbox[2]
    if byline := _BYLINE.match(text):
        text = text[byline.end() :]
    is_no_name = text_key(text) in _NO_NAMES or text.isdigit() or _ADDRESS.fullmatch(text)
    return None if is_no_name else text


@lru_cache(maxsize=16384)
def date(text: str) -> str | None:
    found = parse_date(text)
    return None if not found or found in _NO_DATES or found.startswith("0000") else found


def summary(text: str) -> str | None:
    text = _plain(_TAG.sub(" ", text))
    if len(text) > _LONGEST_SUMMARY:
        return text[: _LONGEST_SUMMARY - 1] + "…"
    return None if text.lower() in _PLACEHOLDERS else text


def language(text: str) -> str | None:
    tag = _LANGUAGE.fullmatch(text.strip().lower())
    return tag[1] if tag else None


def _plain(text: str) -> str:
    # Templates often escape a value for HTML, even inside JSON.
    return " ".join(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text).split())
