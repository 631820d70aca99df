"""Finding the files to read, and the URL of each."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from hub.ingesting.outcome import Outcome, Status
from hub.ingesting.url_map import file_name_key
from hub.store.folder import MARKER
from ingest.content import Content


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
    def content(self) -> Content:
        return Content(self.url, self.path, name=self.path.name)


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

    def find(self, given: Path) -> Iterator[File | Outcome]:
        if given.is_dir():
            yield from self._walk(given, given.resolve())
        elif given.is_file():
            yield self._file(given, located(given), given.name)
        else:
            cause = "it is not a regular file" if given.exists() else "there is no such file"
            yield Outcome(str(given), Status.FAILED, errors=(cause,))

    def _walk(self, given: Path, root: Path) -> Iterator[File | Outcome]:
        folders = [Path()]
        while folders:
            folder = folders.pop()
            try:
                entries = sorted(os.scandir(root / folder), key=lambda entry: entry.name)
            except OSError as error:
                yield Outcome(str(given / folder), Status.FAILED, errors=(str(error.strerror),))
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
                    yield Outcome(str(given / inner), Status.SKIPPED)

    def _file(self, given: Path, path: Path, relative: str) -> File:
        if url := self.url_map.get(key := file_name_key(relative)):
            self.mapped.add(key)
        elif self.base:
            url = self.base + quote(os.fsencode(relative), safe="/!$&'()*+,;=:@")
        folder = os.fsencode(relative.rpartition("/")[0]).decode(errors="replace")
        return File(str(given), path, url or path.as_uri(), folder)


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
