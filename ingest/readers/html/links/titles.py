"""What a list calls itself. Its subject is a view of every entry, so it must not be mistaken."""

import re
from collections.abc import Sequence
from urllib.parse import unquote, urlsplit

from selectolax.lexbor import LexborHTMLParser

from ingest.aspects import cues
from ingest.readers.html.links.chains import MAX_HEADING
from ingest.readers.html.links.passages import Passage
from ingest.structure.document import Document

_MAX_TITLE = 60
_SEPARATOR = re.compile(r"\s[-–—:]+\s|\s*[|｜»«›]\s*|::?")
_FILE_SUFFIX = re.compile(r"\.(?:s?html?|md|markdown|php)$")


def announces_links(title: str) -> bool:
    """As "Useful Links", "Awesome Chess" and "関連リンク" do."""
    return cues.has_cue("announces_links", title)


def list_title(
    tree: LexborHTMLParser, url: str, document: Document, passages: Sequence[Passage]
) -> str:
    """The most prominent line of a link page is often its site's name, or a plea for stars."""
    inferred = document.title.value[:MAX_HEADING] if document.title else ""
    if announces_links(inferred):
        return inferred
    declared = node.text()[:MAX_HEADING] if (node := tree.css_first("title")) else ""
    shown = {passage.line.text for passage in passages}
    for part in map(str.strip, _SEPARATOR.split(declared)):
        if announces_links(part) and (part in shown or inferred not in declared):
            return part
    name = _FILE_SUFFIX.sub("", unquote(urlsplit(url).path).rstrip("/").rpartition("/")[2])
    if name.lower().startswith("awesome-"):  # a convention: the rest is the list's subject
        return name
    return inferred if len(inferred) <= _MAX_TITLE and inferred != document.site_name else ""
