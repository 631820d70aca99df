"""One worker process, as its parent sees it."""

import os
import pickle
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from hub.errors import Crashed, OverLimit, TooMuchMemory, TooSlow

# A worker keeps its own deadline. This is for one that hangs before it has set the timer.
_GRACE_SECONDS = 20
# Thread pools reserve memory for every core, which would count against the cap.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


class Retired(Exception):
    """The worker ended of idleness just as the job was sent, so the job did not run."""


class Worker:
    def __init__(self, megabytes: int) -> None:
        self._megabytes = megabytes
        ours, theirs = socket.socketpair()
        with theirs:
            arguments = [str(theirs.fileno()), str(megabytes)]
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "hub.workers.child", *arguments],
                pass_fds=[theirs.fileno()],
                env=os.environ | _ONE_THREAD,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is for the parent, which ends its workers
            )
        self._connection = Connection(ours.detach())

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def run(self, seconds: float, function: Callable[..., Any], *arguments: object) -> Any:
        try:
            self._connection.send((seconds, function, arguments))
            if not self._connection.poll(seconds + _GRACE_SECONDS):
                raise self._death(-signal.SIGALRM, seconds)
            reply = self._connection.recv_bytes()
        except (EOFError, OSError):
            status = self._process.wait()
            raise self._death(status, seconds) if status else Retired from None
        except BaseException:  # a hang or an interrupt: the next job would get this one's reply
            self.kill()
            raise
        try:
            result, error = pickle.loads(reply)
        except TypeError:  # some libraries' exceptions cannot be rebuilt
            raise Crashed("its worker failed") from None
        if isinstance(error, MemoryError):
            self.kill()
            raise self._death(-signal.SIGABRT, seconds)
        if error:
            raise error
        return result

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def _death(self, status: int, seconds: float) -> OverLimit:
        if status == -signal.SIGALRM:
            return TooSlow(f"it ran over the time limit of {seconds:g} s")
        if status == -signal.SIGABRT:  # how Rust ends when memory is refused
            return TooMuchMemory(f"it ran over the memory limit of {self._megabytes} MB")
        if status in (-signal.SIGSEGV, -signal.SIGBUS):
            return Crashed("it crashed its worker, as input does that is nested too deeply")
        return Crashed(f"its worker ended with status {status}")
