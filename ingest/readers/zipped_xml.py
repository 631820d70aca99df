"""The XML parts of a zipped office file."""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from lxml import etree

from ingest.content import MAX_SIZE_IN_MEMORY
from ingest.errors import Unreadable

Element = Any
"""An element of lxml, which ships no types."""

_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_TRANSITIONAL = b"http://schemas.openxmlformats.org/wordprocessingml/2006/main"


class ZippedXml:
    def __init__(self, data: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(entry.file_size for entry in self._archive.infolist()) > MAX_SIZE_IN_MEMORY:
            raise Unreadable(f"unpacked, it is over the limit of {MAX_SIZE_IN_MEMORY >> 20} MB")
        self._names = {name.replace("\\", "/").lower(): name for name in self._archive.namelist()}

    def read(self, name: str | None) -> bytes:
        """A part that the file lacks is empty."""
        stored = self._names.get((name or "").lower())
        return self._archive.read(stored) if stored else b""

    def root(self, name: str | None) -> Element:
        # A Strict Word file has the same elements in another namespace.
        xml = self.read(name).replace(_STRICT, _TRANSITIONAL) or b"<missing/>"
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        return etree.fromstring(xml, parser)

    def elements(self, name: str, tag: str) -> Iterator[Element]:
        """One at a time, for a part whose tree may not fit in memory."""
        stream = io.BytesIO(self.read(name) or b"<missing/>")
        for _, element in etree.iterparse(stream, tag=tag, resolve_entities=False):
            yield element
            element.clear()

    def relationships(self, name: str) -> dict[str, tuple[str, str]]:
        """By their ids: the last word of the type, and the name of the part."""
        folder, file = posixpath.split(name)
        return {
            each.get("Id"): (
                each.get("Type", "").rpartition("/")[2],
                posixpath.normpath(
                    posixpath.join("/", folder, unquote(each.get("Target", "")))
                ).lstrip("/"),
            )
            for each in self.root(posixpath.join(folder, "_rels", f"{file}.rels"))
        }

    def related_to(self, name: str) -> dict[str, str]:
        """Names of parts, by the last word of the relationship's type."""
        return dict(self.relationships(name).values())

    def properties(self) -> dict[str, str]:
        """Those of an Office Open XML file."""
        core = self.root(self.related_to("").get("core-properties"))
        return {local_name(each): each.text or "" for each in core}


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
