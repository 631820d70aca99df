"""Finding the files to read, and the URL of each."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar
from urllib.parse import quote

from hub.ingesting.outcome import Outcome, Status
from hub.ingesting.url_map import file_name_key
from hub.store.folder import MARKER
from ingest.content import Content

Found = TypeVar("Found")

_UNFOLLOWED = "it is a link that does not lead to a file in the ingested folder"


@dataclass(frozen=True)
class File:
    name: str
    """The path as the user would write it."""
    path: Path
    """Absolute."""
    url: str
    folder: str = ""
    """Where it is below the folder that was given."""

    @property
    def own_name(self) -> str:
        return _readable(self.path.name)

    @property
    def content(self) -> Content:
        return Content(self.url, self.path, name=self.path.name)


class Passed(NamedTuple):
    """Something in a folder that no reader is given."""

    file: File
    outcome: Outcome


def known_outcome(found: Found | Passed) -> Found | Outcome:
    return found.outcome if isinstance(found, Passed) else found


def located(given: Path) -> Path:
    """A file's absolute path. A link keeps its own name."""
    return given.parent.resolve() / given.name


@dataclass(frozen=True)
class Finder:
    base: str | None = None
    """The URL of a folder, with its final slash."""
    url_map: Mapping[str, str] = field(default_factory=dict)
    mapped: set[str] = field(default_factory=set)
    """The names in the map that have met their file."""

    def find(self, given: Path) -> Iterator[File | Passed | Outcome]:
        if given.is_dir():
            yield from self._walk(given, given.resolve())
        elif given.is_file():
            yield self._file(given, located(given), given.name)
        else:
            cause = "it is not a regular file" if given.exists() else "there is no such file"
            yield Outcome(str(given), Status.FAILED, errors=(cause,))

    def _walk(self, given: Path, root: Path) -> Iterator[File | Passed | Outcome]:
        folders = [Path()]
        while folders:
            folder = folders.pop()
            try:
                entries = sorted(os.scandir(root / folder), key=lambda entry: entry.name)
            except OSError as error:
                cause = str(error.strerror)
                reason = f"the folder cannot be listed: {cause.lower()}"
                failure = Outcome(str(given / folder), Status.FAILED, (cause,), reason=reason)
                file = self._file(given / folder, root / folder, folder.as_posix())
                yield Passed(file, failure) if folder.name else failure
                continue
            if any(entry.name == MARKER for entry in entries):
                continue
            for entry in (entry for entry in entries if not _is_hidden(entry)):
                inner, path = folder / entry.name, Path(entry.path)
                if entry.is_dir(follow_symlinks=False):
                    folders.append(inner)
                elif entry.is_file(follow_symlinks=False) or _leads_to_a_file_in(root, path):
                    yield self._file(given / inner, path, inner.as_posix())
                else:
                    reason = _UNFOLLOWED if entry.is_symlink() else "it is not a regular file"
                    file = self._file(given / inner, path, inner.as_posix())
                    yield Passed(file, Outcome(file.name, Status.SKIPPED, reason=reason))

    def _file(self, given: Path, path: Path, relative: str) -> File:
        if url := self.url_map.get(key := file_name_key(relative)):
            self.mapped.add(key)
        elif self.base:
            url = self.base + quote(os.fsencode(relative), safe="/!$&'()*+,;=:@")
        folder = _readable(relative.rpartition("/")[0])
        return File(str(given), path, url or path.as_uri(), folder)


def _readable(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    """A Maildir names its folders .Sent and .Work.2024, and does not mean to hide them."""
    if not entry.name.startswith("."):
        return False
    path = Path(entry.path)
    return not (_is_maildir(path) and _is_maildir(path.parent))


def _is_maildir(folder: Path) -> bool:
    # Path.is_dir would raise for a folder that may not be entered.
    return any(os.path.isdir(folder / name) for name in ("cur", "new"))  # noqa: PTH112


def _leads_to_a_file_in(root: Path, link: Path) -> bool:
    target = Path(os.path.realpath(link))
    return (
        target.is_relative_to(root)
        and not any(part.startswith(".") for part in target.relative_to(root).parts)
        and target.is_file()
    )
