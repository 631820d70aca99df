"""Titles."""

import re
from collections.abc import Collection

from ingest.values.text import PLACEHOLDERS, plain, text_key

_LONGEST_TITLE = 500
_ADDRESS = re.compile(r"(?:https?://|www\.|mailto:|urn:)\S+|\S+@\S+\.\w+", re.IGNORECASE)
_SEPARATOR = re.compile(r" [-–—·•»:]{1,2} | ?[|｜] ?")
_NO_TITLES = PLACEHOLDERS | {"untitled", "untitleddocument", "notitle", "無題", "無題ドキュメント"}


def clean_title(text: str, site_names: Collection[str] = ()) -> str | None:
    """`site_names` are text keys. The site's name is taken off either end."""
    text = plain(text)[:_LONGEST_TITLE]
    for cut in _SEPARATOR.finditer(text):
        before, after = text[: cut.start()], text[cut.end() :]
        if text_key(after) in site_names or text_key(before) in site_names:
            text = before if text_key(after) in site_names else after
            break
    key = text_key(text)
    return None if key in _NO_TITLES or key in site_names or _ADDRESS.fullmatch(text) else text
