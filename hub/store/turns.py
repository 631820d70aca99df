"""The two locks of writers, each given in the order in which it was asked for.

Who has the turn may ingest, harvest or remove. Who has the gate may publish.
"""

import secrets
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from hub.errors import Busy
from hub.store.folder import HubFolder
from hub.store.locks import locked

_POLL_SECONDS = 0.005
_LONGEST_POLL = 0.1
_ABANDONED_SECONDS = 2
"""A waiter keeps touching its ticket, so one that was killed or suspended holds nobody up."""


class Access(Enum):
    SOLE = auto()
    """It holds both locks throughout."""
    LONG = auto()
    """An ingest or a harvest. It holds the turn, and the gate only while it publishes."""
    BRIEF = auto()
    """A correction or a write to /store. It needs only the gate, so it overtakes a long run."""


@dataclass(frozen=True)
class QueuedLock:
    """Only the order rests on the tickets. The kernel's lock is what keeps writers apart."""

    name: str
    target: Path
    tickets: Path

    @contextmanager
    def held(self, deadline: float) -> Iterator[None]:
        """Raises `Busy` if the monotonic clock reaches the deadline first."""
        self.target.mkdir(exist_ok=True)
        ticket = self.tickets / f"{self.name}-{time.time_ns():020}-{secrets.token_hex(4)}"
        with ExitStack() as held:
            try:
                while True:
                    if not (ahead := sum(other < ticket for other in self._waiting())):
                        with suppress(BlockingIOError):
                            held.enter_context(locked(self.target))
                            break
                    if time.monotonic() >= deadline:
                        raise Busy("another writer is at work on this hub")
                    ticket.touch()
                    time.sleep(min(_POLL_SECONDS * (1 + 4 * ahead), _LONGEST_POLL))
            finally:
                ticket.unlink(missing_ok=True)
            yield

    @property
    def is_wanted(self) -> bool:
        return any(self._waiting())

    def _waiting(self) -> Iterator[Path]:
        for ticket in self.tickets.glob(f"{self.name}-*"):
            with suppress(FileNotFoundError):
                if abs(ticket.stat().st_mtime - time.time()) < _ABANDONED_SECONDS:
                    yield ticket
                else:
                    ticket.unlink()


def turn(folder: HubFolder) -> QueuedLock:
    """Take it before the gate."""
    return QueuedLock(".turn", folder.generations, folder.path)


def gate(folder: HubFolder) -> QueuedLock:
    return QueuedLock(".gate", folder.path, folder.path)
