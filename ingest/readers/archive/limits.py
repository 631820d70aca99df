"""How much one archive may hold, with all the archives inside it."""

from dataclasses import dataclass

from ingest.errors import Unreadable

DEEPEST = 3
MOST_MEMBERS = 20_000
MOST_BYTES = 1 << 30


@dataclass
class Allowance:
    members: int = MOST_MEMBERS
    size: int = MOST_BYTES

    def check(self, members: int, size: int) -> None:
        if members > self.members:
            limit = f"{MOST_MEMBERS:,} members"
        elif size > self.size:
            limit = f"{MOST_BYTES >> 30} GB unpacked"
        else:
            return
        raise Unreadable(f"it goes over an archive's limit of {limit}; unpack it first")

    def spend(self, members: int, size: int) -> None:
        self.check(members, size)
        self.members -= members
        self.size -= size
