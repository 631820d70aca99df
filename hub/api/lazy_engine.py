"""The query workers of one `Hub`: started at need, and ended with it."""

import os
import threading
import weakref
from collections.abc import Callable

from hub.sparql.engine import Engine


class LazyEngine:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        # By process: a forked child that used its parent's workers would get the parent's answers.
        self._engines: dict[int, Engine] = {}
        weakref.finalize(self, _close, self._engines)

    def get(self, start: Callable[[], Engine]) -> Engine:
        with self._lock:
            if os.getpid() not in self._engines:
                self._engines[os.getpid()] = start()
            return self._engines[os.getpid()]

    def close(self) -> None:
        with self._lock:
            _close(self._engines)


def _close(engines: dict[int, Engine]) -> None:
    if engine := engines.pop(os.getpid(), None):
        engine.close()
