"""The writer's private copy of the current generation."""

import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from pyoxigraph import Store

from hub.errors import Busy
from hub.store import generations
from hub.store.folder import HubFolder
from hub.store.locks import locked

_LARGE = 64 << 20
_MANY_TABLES = 48


class Draft:
    """Made of hard links, so it costs little. Whatever it has not published is thrown away."""

    def __init__(self, folder: HubFolder, wait: float) -> None:
        self._folder = folder
        with ExitStack() as cleanup:
            cleanup.enter_context(write_lock(folder, wait))
            shutil.rmtree(folder.draft, ignore_errors=True)  # a killed writer's
            self.spool = folder.draft / "spool"
            self.spool.mkdir(parents=True)
            cleanup.callback(shutil.rmtree, folder.draft, ignore_errors=True)
            generations.delete_unread(folder)
            self.base = generations.current(folder)
            self._open_store(self.base.path)
            self._cleanup = cleanup.pop_all()

    def start_afresh(self) -> None:
        """Go on with an empty store."""
        self._open_store(None)

    @contextmanager
    def publishing(self, *, is_edited: bool) -> Iterator[Path]:
        """The next generation's folder, with the store in it. It is published as the block ends."""
        finished = self._folder.draft / "next"
        finished.mkdir()
        yield finished
        self.store.backup(finished / "store")
        if not is_edited and self.base.path and (self.base.path / generations.COPIED).exists():
            shutil.copy(self.base.path / generations.COPIED, finished)  # it is still a backup
        generations.publish(self._folder, finished)
        self.base = generations.current(self._folder)
        generations.delete_unread(self._folder)

    def compact_if_due(self) -> bool:
        """Readers never compact, and a writer may end before the store's own compaction does.

        Compacting rewrites the store. So it waits for a large one to grow by a good part, which
        makes it a third slower to read, or for a small one to be in many pieces; and for room.
        """
        tables = _table_sizes(self._path)
        size = sum(tables)
        has_grown = size - self._first_size > max(size / 4, _LARGE)
        is_in_pieces = size < _LARGE and len(tables) > _MANY_TABLES
        if not (has_grown or is_in_pieces) or shutil.disk_usage(self._path).free < 2 * size:
            return False
        self.store.optimize()
        return True

    def _open_store(self, base: Path | None) -> None:
        # A new name each time: a store stays locked while anything, even a traceback, holds it.
        path = self._folder.draft / f"store-{secrets.token_hex(4)}"
        if base:
            Store.read_only(str(base / "store")).backup(path)
        self.store = Store(path)
        self._path, self._first_size = path, sum(_table_sizes(path))

    def close(self) -> None:
        del self.store  # the only way to close it
        self._cleanup.close()


def _table_sizes(store: Path) -> list[int]:
    sizes = []
    for table in store.glob("*.sst"):
        with suppress(FileNotFoundError):  # compaction is at work
            sizes.append(table.stat().st_size)
    return sizes


@contextmanager
def write_lock(folder: HubFolder, wait: float) -> Iterator[None]:
    deadline = time.monotonic() + wait
    with ExitStack() as held:
        while True:
            try:
                held.enter_context(locked(folder.path))
                break
            except BlockingIOError:
                if time.monotonic() >= deadline:
                    raise Busy("another writer is at work on this hub") from None
                time.sleep(0.01)
        yield
