"""The program that a worker runs: take a job, run it under the limits, send back the outcome."""

import gc
import resource
import signal
import sys
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection

IDLE_SECONDS = 60
"""An idle worker ends, giving back its memory and the files of old generations."""


def serve(connection: Connection, megabytes: int) -> None:
    with suppress(ValueError):  # the system has a lower cap already, or has none to set
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # The kernel keeps the deadline: it holds inside native code, and if the parent is killed.
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    gc.set_threshold(50_000)  # a job makes many small objects, so collect between jobs instead
    while connection.poll(IDLE_SECONDS):
        _do_job(connection)
        # A small cycle can hold a whole parsed page. If the job set off a collection, some are old.
        gc.collect(2 if gc.get_count()[1] else 1)


def _do_job(connection: Connection) -> None:
    seconds, function, arguments = connection.recv()
    signal.setitimer(signal.ITIMER_REAL, seconds)
    outcome: tuple[object, Exception | None]
    try:
        outcome = (function(*arguments), None)
    except Exception as error:
        error.add_note(traceback.format_exc())
        outcome = (None, error)
    signal.setitimer(signal.ITIMER_REAL, 0)
    try:
        connection.send(outcome)
    except MemoryError:
        connection.send((None, MemoryError()))


if __name__ == "__main__":
    with suppress(EOFError, ConnectionError):
        serve(Connection(int(sys.argv[1])), int(sys.argv[2]))
