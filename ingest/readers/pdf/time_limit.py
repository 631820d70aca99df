"""A limit on the CPU time of a block of Python code."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class OutOfTime(BaseException):
    """Not an `Exception`, so that no library's handler swallows it."""


@contextmanager
def cpu_time_limit(seconds: float) -> Iterator[None]:
    """Raises `OutOfTime`. Only a main thread gets signals: in another there is no limit.

    CPU time, since a busy machine must not change a result, and since the real-time timer keeps
    the deadline of the whole worker.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGVTALRM, _interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def _interrupt(*_: object) -> None:
    raise OutOfTime
