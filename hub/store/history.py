"""Which hub a generation belongs to, and which states it descends from.

A history is a row of stretches, each with a random name and a count of its edits. Edits of a copy
go into a new stretch, so copies that have gone separate ways can be told apart, while a hub that
is moved keeps all that it had.
"""

import json
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

_FILE = "history.json"
_FORMAT_1 = "format 1"


@dataclass(frozen=True)
class History:
    stretches: dict[str, int]
    """Oldest first. The name of the first is the hub's identity."""
    written_at: str = ""

    @classmethod
    def of(cls, generation: Path | None) -> Self:
        if generation and not (generation / _FILE).exists():
            return cls({_FORMAT_1: 0})
        return cls(**json.loads((generation / _FILE).read_text())) if generation else cls({})

    @property
    def mark(self) -> str:
        """Names the present state. That of an empty hub has no name, and is in every history."""
        name = next(reversed(self.stretches), "")
        return f"{name}:{self.stretches.get(name, 0)}"

    @property
    def began_in_format_1(self) -> bool:
        return _FORMAT_1 in self.stretches

    @property
    def is_unknown(self) -> bool:
        """Format 1 kept no history."""
        return self.stretches.keys() == {_FORMAT_1}

    def includes(self, mark: str) -> bool:
        name, _, edits = mark.rpartition(":")
        return edits.isdecimal() and int(edits) <= (self.stretches | {"": 0}).get(name, -1)

    def is_related_to(self, other: Self) -> bool:
        return bool((self.stretches.keys() & other.stretches.keys()) - {_FORMAT_1})


def write_history(finished: Path, base: Path | None, *, is_edited: bool) -> None:
    history = History.of(base)
    stretches = dict(history.stretches)
    is_in_place = bool(base and history.written_at == _place(base))
    if is_edited or not base:
        name = next(reversed(stretches)) if is_in_place else secrets.token_hex(8)
        stretches[name] = stretches.get(name, 0) + 1
    may_go_on = is_in_place or stretches != history.stretches
    written = History(stretches, _place(finished) if may_go_on else "")
    (finished / _FILE).write_text(json.dumps(vars(written)))


def _place(generation: Path) -> str:
    """No copy has the same, unless a whole disk is rolled back; the day tells those apart."""
    store = (generation / "store" / "CURRENT").stat()
    return f"{datetime.now(UTC).date()} {store.st_ino} {store.st_ctime_ns}"
