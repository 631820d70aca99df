"""The files of an EPUB: its package document, and the chapters that its spine lists."""

import posixpath
import unicodedata
from typing import IO, Any
from urllib.parse import unquote

from lxml import etree

from ingest.content import MAX_SIZE_IN_MEMORY
from ingest.errors import Unreadable
from ingest.readers.archive.limits import Allowance
from ingest.readers.archive.members import open_zip, zip_name
from ingest.readers.zipped import read_member


class Book:
    def __init__(self, stream: IO[bytes]) -> None:
        self._archive = open_zip(stream, Allowance())
        self._entries = {_key(zip_name(entry)): entry for entry in self._archive.infolist()}
        # A book that was zipped with its folder has its package all the same.
        stated = self._attributes("META-INF/container.xml", "rootfile", "full-path")
        found = (name for name in self._entries if name.endswith(".opf"))
        path = next((name for name in (*stated, *found) if _key(name) in self._entries), None)
        if path is None:
            raise Unreadable("it is a zip file, but no EPUB: it has no package document")
        self._folder = posixpath.dirname(path)
        self.package = self._xml(path)

    def chapters(self) -> list[str]:
        """Their paths, in the order of reading."""
        paths = {
            item.get("id"): posixpath.join(self._folder, unquote(item.get("href", "")))
            for item in self.package.iter("{*}item")
            if "nav" not in item.get("properties", "").split()
            and not item.get("media-type", "").startswith("image/")
        }
        listed = (paths.get(each.get("idref")) for each in self.package.iter("{*}itemref"))
        chapters = list(dict.fromkeys(filter(None, listed)))
        # Fonts alone are often scrambled, and that does no harm.
        locked = self._attributes("META-INF/encryption.xml", "CipherReference", "URI")
        if {_key(unquote(path)) for path in locked} & set(map(_key, chapters)):
            raise Unreadable("it is encrypted (DRM)")
        if sum(self._size(path) for path in chapters) > MAX_SIZE_IN_MEMORY:
            raise Unreadable(f"unpacked, it is over the limit of {MAX_SIZE_IN_MEMORY >> 20} MB")
        return chapters

    def read(self, path: str) -> bytes:
        if not (entry := self._entries.get(_key(path))):
            raise Unreadable("it is missing")
        return read_member(self._archive, entry, MAX_SIZE_IN_MEMORY)

    def _size(self, path: str) -> int:
        return entry.file_size if (entry := self._entries.get(_key(path))) else 0

    def _xml(self, path: str) -> Any:
        parser = etree.XMLParser(resolve_entities=False, recover=True)
        root = etree.fromstring(self.read(path).strip() or b" ", parser)
        if root is None:
            raise Unreadable(f"it is damaged: {path} is not XML")
        return root

    def _attributes(self, path: str, tag: str, name: str) -> list[str]:
        elements = self._xml(path).iter(f"{{*}}{tag}") if self._size(path) else ()
        return [each.get(name, "") for each in elements]


def _key(path: str) -> str:
    return unicodedata.normalize("NFC", posixpath.normpath(path)).lstrip("/").lower()
