"""Who owns a URL, when several holders have a reading of it.

What the user put there, a file or a written graph, outranks captures, and captures rank by their
date. Two things that the user put there cannot share a URL, unless one is a file that has gone or
a copy of the other.
"""

import shlex
from datetime import UTC, datetime
from pathlib import Path

from hub.catalog.file_keys import Disk
from hub.catalog.sources import Origin, Source
from hub.versions import content_hash

_UNDATED = datetime.min.replace(tzinfo=UTC)


def holder(source: Source) -> str:
    """Who has this reading. A holder's new reading of a URL replaces its last."""
    if source.origin in (Origin.FETCH, Origin.HARVEST):
        return "web"
    return source.part_of or source.file_key or source.origin.value


def is_users(source: Source) -> bool:
    return source.origin in (Origin.FILE, Origin.STORE) and not source.is_archived


def outranks(one: Source, other: Source) -> bool:
    if is_users(one) or is_users(other):
        return not is_users(other)
    return precedence(one) > precedence(other)


def precedence(source: Source) -> tuple[bool, datetime, bool, str]:
    """Sorts readings with the best last. The holder only settles ties, whatever the order."""
    if source.is_archived:
        date = datetime.fromisoformat(source.captured_at) if source.captured_at else _UNDATED
    else:
        date = datetime.fromisoformat(source.read_at) if source.read_at else datetime.now(UTC)
    return is_users(source), date, not source.is_archived, holder(source)


def takes_over(new: Source, held: Source) -> bool:
    """Whether a reading that is not refused becomes the owner."""
    return is_users(new) or outranks(new, held)


def refusal(new: Source, held: Source, name: str, disk: Disk) -> str | None:
    """Why `new` may not be stored while `held` has the graph `name`, and the cure."""
    if not (is_users(new) and is_users(held)) or holder(new) == holder(held):
        return None
    if held.origin is Origin.STORE:
        return f"the graph {name} was written through /store: use another URL, or remove that first"
    if new.origin is Origin.STORE:
        return f"the graph {name} was read from a file: use another name, or remove that first"
    path = disk.find(held.file_key or "")
    if not isinstance(path, Path) or not _differs(path, new):
        return None
    cure = f"`metahub remove {shlex.quote(str(path))}`"
    if name == new.url == held.url:
        return (
            f"another file, {path}, has the URL {name}: give this one another base, or run {cure}"
        )
    return f"the graph {name} belongs to another file, {path}: rename the graph, or run {cure}"


def _differs(path: Path, new: Source) -> bool:
    try:
        return path.is_file() and content_hash(path) != new.content_hash
    except OSError:
        return True
