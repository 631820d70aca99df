"""The statements that a source declares in one syntax."""

import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import IO

from pyoxigraph import Quad, RdfFormat, parse, serialize

_MOST_IN_MEMORY = 50_000


class Statements:
    """Quads in their order of appearance. Many of them wait in a temporary file, not in memory."""

    def __init__(self, quads: Iterable[Quad]) -> None:
        self._spool: IO[bytes] | None = None
        self._length = 0
        rest = iter(quads)
        while len(batch := list(islice(rest, _MOST_IN_MEMORY))) == _MOST_IN_MEMORY:
            self._spool = self._spool or tempfile.TemporaryFile()  # noqa: SIM115
            self._spool.write(serialize(batch, format=RdfFormat.N_QUADS) or b"")
            self._length += len(batch)
        self._last = batch
        self._length += len(batch)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Quad]:
        if self._spool:
            self._spool.seek(0)
            yield from parse(self._spool, RdfFormat.N_QUADS, lenient=True)  # checked on the way in
        yield from self._last


@dataclass(frozen=True)
class Declaration:
    syntax: str
    """turtle, rdfxml, ntriples, nquads, trig, n3, jsonld, rss or atom; or, inside a document,
    embedded-jsonld, rdfa, microdata, meta, html-meta, comment, front-matter or epub."""
    statements: Statements
    """In the source's order, which is that of a work's creators."""
