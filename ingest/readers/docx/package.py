"""The parts of a Word file that hold its text. No other is opened, so none can be missed."""

import io
import posixpath
import zipfile
from dataclasses import dataclass
from urllib.parse import unquote

from lxml import etree

from ingest.content import MAX_SIZE_IN_MEMORY
from ingest.errors import Unreadable
from ingest.readers.docx.xml import Element, W

_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"


@dataclass(frozen=True)
class Package:
    """A part that the file lacks is an empty element."""

    body: Element
    styles: Element
    numbering: Element
    footnotes: Element
    endnotes: Element
    properties: Element


def open_package(data: bytes) -> Package:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_SIZE_IN_MEMORY:
            raise Unreadable(f"unpacked, it is over the limit of {MAX_SIZE_IN_MEMORY >> 20} MB")
        parts = _Parts(archive)
        top = parts.related_to("")
        main = top["officeDocument"]
        if (body := parts.root(main).find(f"{W}body")) is None:
            raise ValueError("no body")
        related = parts.related_to(main)
        kinds = ("styles", "numbering", "footnotes", "endnotes")
        others = (*map(related.get, kinds), top.get("core-properties"))
        return Package(body, *map(parts.root, others))


class _Parts:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._names = {name.replace("\\", "/").lower(): name for name in archive.namelist()}

    def root(self, name: str | None) -> Element:
        if not (stored := self._names.get((name or "").lower())):
            return etree.Element("missing")
        # A Strict file has the same elements in another namespace.
        xml = self._archive.read(stored).replace(_STRICT, W.strip("{}").encode())
        return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))

    def related_to(self, name: str) -> dict[str, str]:
        """Names of parts, by the last word of the relationship's type."""
        folder, file = posixpath.split(name)
        return {
            each.get("Type", "").rpartition("/")[2]: posixpath.normpath(
                posixpath.join("/", folder, unquote(each.get("Target", "")))
            ).lstrip("/")
            for each in self.root(posixpath.join(folder, "_rels", f"{file}.rels"))
        }
