"""Adding to the store in batches, which is many times faster than source by source."""

from collections.abc import Iterable
from typing import IO

from pyoxigraph import Quad, RdfFormat, Store, Triple

from hub.catalog.terms import Statement

_BULK_FROM = 1 << 20
"""Below this many bytes a transaction is quicker than a bulk load, which writes new files."""
_LARGEST_BATCH = 64 << 20
"""A bulk load takes several times its input in memory."""


class Loader:
    """What it is given is in the store after `flush`, and perhaps sooner."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._batch = bytearray()

    def add_triples(self, statements: Iterable[Statement], graph: object = "") -> None:
        self.add_lines("".join(f"{s} {p} {o} {graph} .\n" for s, p, o in statements).encode())

    def add_quads(self, quads: Iterable[Quad] | Iterable[Triple]) -> None:
        for quad in quads:
            self.add_lines(f"{quad} .\n".encode())

    def add_range(self, spool: IO[bytes], start: int, end: int) -> None:
        """Add the N-Quads in a range of whole lines."""
        spool.seek(start)
        while (left := end - spool.tell()) > 0:
            lines = spool.read(min(left, _BULK_FROM))
            self.add_lines(lines if lines.endswith(b"\n") else lines + spool.readline())

    def add_lines(self, nquads: bytes) -> None:
        self._batch += nquads
        if len(self._batch) >= _LARGEST_BATCH:
            self.flush()

    def flush(self) -> None:
        if self._batch:
            load = self._store.bulk_load if len(self._batch) >= _BULK_FROM else self._store.load
            # Every term was checked when it was made.
            load(bytes(self._batch), RdfFormat.N_QUADS, lenient=True)
            self._batch.clear()
