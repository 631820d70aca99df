"""The files of an EPUB: its package document, and the chapters that its spine lists."""

import posixpath
import unicodedata
from contextlib import suppress
from typing import IO, Any
from urllib.parse import unquote

from lxml import etree

from ingest.content import MAX_SIZE_IN_MEMORY
from ingest.errors import Unreadable
from ingest.readers.archive.limits import Allowance
from ingest.readers.archive.members import open_zip, zip_name
from ingest.readers.epub.contents import Entry, entries
from ingest.readers.zipped import read_member
from ingest.urls import without_fragment

_NCX = "application/x-dtbncx+xml"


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
        self._package_path = path
        self.package = self._xml(path)

    def chapters(self) -> list[str]:
        """Their paths, in the order of reading. Asides and the list of contents come last."""
        items = {
            item.get("id"): item
            for item in self.package.iter("{*}item")
            if not item.get("media-type", "").startswith("image/")
        }
        listed = {
            self._path_of(items[each.get("idref")]): each.get("linear") == "no"
            for each in self.package.iter("{*}itemref")
            if each.get("idref") in items
        }
        guide = self.package.iterfind(".//{*}reference[@type='toc']")
        # With a fragment, the list is only a part of its file.
        whole = (self._path_of(each) for each in guide if "#" not in each.get("href", ""))
        last = {*whole, *self._navigation()}
        chapters = sorted(listed, key=lambda path: listed[path] or path in last)
        # Fonts alone are often scrambled, and that does no harm.
        locked = self._attributes("META-INF/encryption.xml", "CipherReference", "URI")
        if {_key(unquote(path)) for path in locked} & set(map(_key, chapters)):
            raise Unreadable("it is encrypted (DRM)")
        if sum(self._size(path) for path in chapters) > MAX_SIZE_IN_MEMORY:
            raise Unreadable(f"unpacked, it is over the limit of {MAX_SIZE_IN_MEMORY >> 20} MB")
        return chapters

    def contents(self) -> dict[str, list[Entry]]:
        """By the paths of their chapters."""
        found: dict[str, list[Entry]] = {}
        for path in self._navigation():
            with suppress(Unreadable):  # the book is whole without it
                for entry in entries(self._xml(path)):
                    found.setdefault(_resolved(entry.href, path), []).append(entry)
        return found

    def read(self, path: str) -> bytes:
        if not (entry := self._entries.get(_key(path))):
            raise Unreadable("it is missing")
        return read_member(self._archive, entry, MAX_SIZE_IN_MEMORY)

    def _navigation(self) -> list[str]:
        return [
            self._path_of(item)
            for item in self.package.iter("{*}item")
            if "nav" in item.get("properties", "").split() or item.get("media-type") == _NCX
        ]

    def _path_of(self, item: Any) -> str:
        return _resolved(item.get("href", ""), self._package_path)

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


def _resolved(href: str, beside: str) -> str:
    path = posixpath.join(posixpath.dirname(beside), unquote(without_fragment(href)))
    return posixpath.normpath(path)


def _key(path: str) -> str:
    return unicodedata.normalize("NFC", posixpath.normpath(path)).lstrip("/").lower()
