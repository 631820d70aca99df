"""A pool of limited workers, started as they are needed and replaced when they die.

General pools either break as a whole when one worker dies, or poll for deadlines, which costs more
than a small query does. Here the calling thread talks to its worker directly.
"""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Self, TypeVar, cast

from hub.errors import Busy, Crashed
from hub.workers.worker import Retired, Worker

Result = TypeVar("Result")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    def __init__(self, size: int, megabytes: int, queue_length: int = 0) -> None:
        self.size = size
        self._megabytes = megabytes
        self._queue_length = queue_length
        self._admitted = threading.Semaphore(size + queue_length)
        self._running = threading.Semaphore(size)
        self._threads = ThreadPoolExecutor(size)
        self._lock = threading.Lock()
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._closed = False

    @property
    def busy(self) -> int:
        return len(self._busy)

    def run(self, seconds: float, function: Callable[..., Result], *arguments: object) -> Result:
        """Call a module-level function in a worker. Raises its error, `OverLimit` or `Busy`."""
        with self._turn(seconds):
            while True:
                with suppress(Retired), self._worker() as worker:
                    return cast(Result, worker.run(seconds, function, *arguments))

    def submit(
        self, seconds: float, function: Callable[..., Result], *arguments: object
    ) -> Future[Result]:
        """Like `run`, without waiting, and with no limit on the jobs that wait."""
        return self._threads.submit(self.run, seconds, function, *arguments)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            workers = [*self._idle, *self._busy]
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _turn(self, seconds: float) -> Iterator[None]:
        if not self._admitted.acquire(blocking=False):
            raise Busy(f"the queue is at its limit of {self._queue_length}")
        try:
            if not self._running.acquire(timeout=seconds):
                raise Busy(f"all {self.size} workers stayed busy for {seconds:g} s")
            try:
                yield
            finally:
                self._running.release()
        finally:
            self._admitted.release()

    @contextmanager
    def _worker(self) -> Iterator[Worker]:
        with self._lock:
            if self._closed:
                raise Busy("the hub is stopping")
            self._idle = [worker for worker in self._idle if worker.alive]
            # The last one used has the warmest caches, and the others get to retire.
            worker = self._idle.pop() if self._idle else Worker(self._megabytes)
            self._busy.add(worker)
        try:
            yield worker
        except Crashed:
            if self._closed:
                raise Busy("the hub is stopping") from None
            raise
        finally:
            with self._lock:
                self._busy.remove(worker)
                self._idle.append(worker)
