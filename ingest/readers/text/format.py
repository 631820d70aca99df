"""Plain text as an entry of the formats table."""

import re
from collections.abc import Iterator

from ingest.content import Content
from ingest.readers.front_matter import split_front_matter
from ingest.readers.text.document import read_text
from ingest.readers.text.lines import with_line_feeds
from ingest.readers.text.prose import is_prose
from ingest.reading import Format, Reading

_TEXT_SUFFIXES = {".txt", ".text", ".rst", ".rest", ".adoc", ".asciidoc", ".org", ".rd", ".rdoc"}
# README.ja, INSTALL.Debian and notes-1.2 have a dot and no extension.
_TRADITIONAL_NAME = re.compile(
    r"(?:README|INSTALL|NEWS|CHANGES|ChangeLog|HISTORY|TODO|FAQ|AUTHORS|THANKS|COPYING|LICENSE)\b"
    r"|.*\.(?:\d+|ja|jp|en|euc|sjis|jis|utf-?8)(?:\.gz)?$"
)


def _is_text(content: Content) -> bool:
    if content.suffix in _TEXT_SUFFIXES:
        return True
    name = content.name or content.url.rpartition("/")[2]
    unnamed = not content.suffix or _TRADITIONAL_NAME.match(name)
    plain = content.media_type in ("", "text/plain", "application/octet-stream")
    return bool(unnamed) and plain and is_prose(content.head_text)


def _read_text(content: Content) -> Iterator[Reading]:
    front, text = split_front_matter(with_line_feeds(content.text), content.url)
    yield Reading(content.url, "text", front.declarations, read_text(text, front.hints))


TEXT = Format("text", _is_text, _read_text)
