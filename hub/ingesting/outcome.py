"""What became of one file or URL."""

from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    MOVED = "moved"
    UNCHANGED = "unchanged"
    REMOVED = "removed"
    SKIPPED = "skipped"
    FAILED = "failed"


@dataclass(frozen=True)
class Outcome:
    name: str
    status: Status
    errors: tuple[str, ...] = ()
    """A container may be stored, and still have parts that failed."""
    warnings: tuple[str, ...] = ()
    reserved: int = 0
    """How many readings, its own or others', went into reserve."""
    reason: str = ""
    """Why it was skipped or has failed."""
