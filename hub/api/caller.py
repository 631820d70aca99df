"""How the API speaks to its caller: notices, progress and errors."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from hub.errors import BadArgument, BadRequest, HubError

OnNotice = Callable[[str], object]
OnProgress = Callable[[int, int | None], object]
"""Is given the steps that are done, and their total if it is known."""

_LOG = logging.getLogger("metahub")
_LOG.addHandler(logging.NullHandler())


def log_notice(line: str) -> None:
    _LOG.warning("%s", line)


@dataclass(frozen=True)
class Caller:
    notify: OnNotice
    spell: Callable[[str], str]
    """Gives a setting's name as this caller writes it: max_memory=, or --max-memory."""


@contextmanager
def hub_errors() -> Iterator[None]:
    """Makes a `HubError` of what the system refuses. It also serves as a decorator."""
    try:
        yield
    except UnicodeEncodeError as error:
        raise BadArgument(f"an argument is not valid UTF-8: {error.object!a:.80}") from error
    except BrokenPipeError:  # the caller's own output was closed
        raise
    except OSError as error:
        cause = ": ".join(map(str, filter(None, (error.filename, error.strerror))))
        raise HubError(cause or str(error)) from error


@contextmanager
def checking_arguments() -> Iterator[None]:
    """What is refused in here is a fault of the call, whatever the hub holds."""
    try:
        yield
    except BadRequest as error:
        raise BadArgument(str(error)) from None
