"""Keeping a part of a generation open from one query to the next, but not once it is deleted."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

Opened = TypeVar("Opened")

_CHECK_SECONDS = 1


class LastOpened(Generic[Opened]):
    """Decorates a function that opens a folder. Open files would keep their room on the disk."""

    def __init__(self, opener: Callable[[Path], Opened]) -> None:
        self._opener = opener
        self._last: tuple[Path, Opened] | None = None
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._lock = threading.Lock()

    def __call__(self, path: Path) -> Opened:
        with self._lock:
            if not self._last or self._last[0] != path:
                self._last = None  # first, so that both are never open
                self._last = path, self._opener(path)
            if not self._watcher.ident:
                self._watcher.start()
            return self._last[1]

    def _watch(self) -> None:
        while True:
            time.sleep(_CHECK_SECONDS)
            with self._lock:
                if self._last and not self._last[0].exists():
                    self._last = None
