"""Generations: whole, immutable states of the hub. The one with the highest number is current."""

import json
import os
import re
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pyoxigraph import Store

from hub.errors import Busy
from hub.store.durable import sync, sync_tree
from hub.store.folder import FORMAT, MARKER, HubFolder
from hub.store.locks import locked
from hub.store.opened import LastOpened
from hub.versions import derived_versions

_NAME = re.compile(r"\d{10}-[0-9a-f]{8}")
_LEASE_ATTEMPTS = 1000
_VERSIONS = "versions.json"
SHOWN_PATH = "shown-path"
COPIED = "copied"
"""This file is in a generation that came from elsewhere, and holds a hash of that hub's path."""


@dataclass(frozen=True)
class Generation:
    path: Path | None
    """None for a hub in which nothing has been published yet."""

    @property
    def name(self) -> str:
        """Unique beyond this hub, so that it can serve as an ETag."""
        return self.path.name if self.path else "empty"

    @property
    def number(self) -> int:
        return int(self.name[:10]) if self.path else 0

    @property
    def outdated(self) -> Literal["format", "records", "index"] | None:
        """The first of these that another version of metahub has made."""
        if not self.path:
            return None
        if not (self.path / _VERSIONS).exists():  # format 1 had no stamps
            return "format"
        stamps = json.loads((self.path / _VERSIONS).read_text())
        parts: tuple[Literal["records", "index"], ...] = "records", "index"
        return next((part for part in parts if stamps[part] != derived_versions()[part]), None)

    @property
    def store(self) -> Store:
        """Only to be used while someone holds the lease, since its files are opened lazily."""
        return _kept_open(self.path) if self.path else Store()

    @property
    def shown_path(self) -> str | None:
        """One of the `file:` URLs that it shows, if it has any."""
        is_noted = self.path and (self.path / SHOWN_PATH).exists()
        return (self.path / SHOWN_PATH).read_text("utf-8") if self.path and is_noted else None


def open_store(generation: Path | None) -> Store:
    return Store.read_only(str(generation / "store")) if generation else Store()


_kept_open = LastOpened(open_store)


def current(folder: HubFolder) -> Generation:
    names = _names(folder)
    return Generation(folder.generations / names[-1] if names else None)


@contextmanager
def lease(folder: HubFolder) -> Iterator[Generation]:
    """The current generation, which is not deleted until the block ends."""
    for _ in range(_LEASE_ATTEMPTS):
        generation = current(folder)
        with ExitStack() as held:
            try:
                if generation.path:
                    held.enter_context(locked(generation.path, shared=True))
                    generation.path.stat()
            except (FileNotFoundError, BlockingIOError):  # a newer one has just replaced it
                time.sleep(0.001)
                continue
            yield generation
            return
    raise Busy(f"another program keeps {generation.path} locked")


def publish(folder: HubFolder, finished: Path) -> None:
    """Make a finished folder the current generation, in one step. It needs the gate."""
    (finished / _VERSIONS).write_text(json.dumps(derived_versions()))
    sync_tree(finished)
    if int((folder.path / MARKER).read_text()) < FORMAT:
        folder.mark_format()
    name = f"{current(folder).number + 1:010}-{secrets.token_hex(4)}"
    folder.generations.mkdir(exist_ok=True)
    sync(folder.path)
    finished.rename(folder.generations / name)
    sync(folder.generations)


def delete_unread(folder: HubFolder, scratch: Path) -> None:
    """Delete the old generations that nobody has a lease on. It needs the gate."""
    for name in _names(folder)[:-1]:
        # One that another user has written stays until that user writes again.
        with suppress(BlockingIOError, PermissionError), locked(folder.generations / name):
            # Moved first, so that a kill leaves no half generation among the whole ones.
            shutil.rmtree((folder.generations / name).rename(scratch / name))


def _names(folder: HubFolder) -> list[str]:
    try:
        return sorted(filter(_NAME.fullmatch, os.listdir(folder.generations)))  # noqa: PTH208
    except FileNotFoundError:
        return []
