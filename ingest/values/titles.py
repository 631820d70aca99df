"""Titles, without what sites, programs and cataloguers put around them."""

import re
from collections.abc import Collection

from ingest.values.cues import Cue, Cued
from ingest.values.text import PLACEHOLDERS, is_address, letters, plain, text_key

SEPARATOR = re.compile(r" [-–—―|·•»«/~]{1,2} | ?(?:[|｜]|::) ?")
"""What a site puts between its name and a page's title, in a text with single spaces."""

_COLON = re.compile(" ?: |：")
_HOST = re.compile(r"(?:www\.)?([a-z0-9-]+(?:\.[a-z0-9-]+)+)(?::\d+)?")
_CATALOGUERS_MARKS = re.compile(
    r"(?: [/:;=]|[,／]| / (?:edited |written )?by .*"
    r"| ?\[(?:electronic resource|microform|videorecording|sound recording|電子資料)\])$"
)
_NEVER_A_TITLE = PLACEHOLDERS | {
    *("untitled", "untitleddocument", "untitledpage", "notitle", "[untitled]", "(notitle)"),
    *("無題", "無題ドキュメント", "無題のドキュメント", "名称未設定"),
}
_FILE_NAME = re.compile(
    r"\.(?:docx?|xlsx?|pptx?|od[tsp]|pdf|rtf|dvi|tex|e?ps|indd|qx[dp]|jtd|wpd|fm)$"
    r"|^\S+\.(?:txt|html?|ai)$|^[a-z]:\\|^/\S+/\S+$|^microsoft (?:word|excel|powerpoint) - "
    r"|^(?:untitled|document|slide|book|presentation|無題|新規文書|文書|スライド)[ -]?\d*$",
    re.IGNORECASE,
)
_LONGEST_TITLE = 500


def clean_title(text: str, site_names: Collection[str] = ()) -> str | None:
    """A title that somebody gave. `site_names` are its site's names and host, as written."""
    title, before = plain(text)[:_LONGEST_TITLE].rstrip(), None
    while title != before:
        before = title
        title = _without_site(_CATALOGUERS_MARKS.sub("", title).rstrip(), site_names)
    key = text_key(title)
    is_none = key in _NEVER_A_TITLE or key in map(text_key, site_names) or is_address(title)
    return None if is_none else title


def clean_file_title(text: str, site_names: Collection[str] = ()) -> str | None:
    """A file's property or `<title>`, where "Home" and "a.doc" are what a program left there."""
    title = clean_title(text, site_names)
    if not title or _FILE_NAME.search(title) or Cued(title[:40]).equals(Cue.PLACEHOLDER):
        return None
    return title if letters(title) not in ("", *map(letters, site_names)) else None


def names_site(part: str, site_names: Collection[str]) -> bool:
    """Whether a part of a title is a site's name, or little more, or a word of its host."""
    key = letters(part)
    for name in site_names if len(key) > 1 else ():
        site = letters(name)
        if host := _HOST.fullmatch(name):
            spellings = {site, letters(host[1]), *map(letters, host[1].split(".")[:-1])}
            if key in spellings or key.removeprefix("the") in spellings:
                return True
        elif site and site in key and len(key) < len(site) + min(12, len(site) + 1):
            return True
    return False


def _without_site(title: str, site_names: Collection[str]) -> str:
    if not site_names:
        return title
    keys = set(map(letters, site_names)) - {""}
    cuts = list(SEPARATOR.finditer(title))
    # The site's whole name may hold a separator itself, and may stand beside a mere colon.
    for cut in (*cuts, *_COLON.finditer(title)):
        if letters(title[cut.end() :]) in keys:
            return title[: cut.start()]
        if letters(title[: cut.start()]) in keys:
            return title[cut.end() :]
    if not cuts:
        return title
    last = title[cuts[-1].end() :]
    is_shortened = len(letters(last)) > 1 and any(
        letters(last) in letters(name) for name in site_names if not _HOST.fullmatch(name)
    )
    if is_shortened or names_site(last, site_names):
        return title[: cuts[-1].start()]
    return title[cuts[0].end() :] if names_site(title[: cuts[0].start()], site_names) else title
