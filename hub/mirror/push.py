"""Mirroring a hub into a Graph Store Protocol server."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from enum import StrEnum
from typing import IO

from hub.errors import HubError
from hub.mirror.graphs import MERGE, mirrored_graphs
from hub.mirror.remote import Remote
from hub.store.folder import HubFolder
from hub.store.generations import lease

_REQUEST_BYTES = 4 << 20
"""Servers limit a request's size, so a large graph goes in several."""
_HEADERS = {"Content-Type": "text/turtle"}  # N-Triples are Turtle, which every server reads
_UNFINISHED = ""


class Pushed(StrEnum):
    SENT = "sent"
    UNCHANGED = "unchanged"
    DELETED = "deleted"
    FOREIGN = "left alone"
    """The server has a graph of that name which this hub did not write."""


class _Ledger:
    """Which graphs this hub has written to one server, with a hash of each."""

    def __init__(self, folder: HubFolder, url: str) -> None:
        self._url = url
        self._database = sqlite3.connect(folder.path / "pushes.sqlite", isolation_level=None)
        self._database.executescript(
            """PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
               CREATE TABLE IF NOT EXISTS pushed (url, graph, hash, PRIMARY KEY (url, graph))"""
        )

    def all(self) -> dict[str, str]:
        return dict(
            self._database.execute("SELECT graph, hash FROM pushed WHERE url = ?", [self._url])
        )

    def note(self, graph: str, hash: str) -> None:
        self._database.execute("REPLACE INTO pushed VALUES (?, ?, ?)", [self._url, graph, hash])

    def forget(self, graph: str) -> None:
        self._database.execute("DELETE FROM pushed WHERE url = ? AND graph = ?", [self._url, graph])

    def close(self) -> None:
        self._database.close()


def push(folder: HubFolder, remote: Remote, *, overwrite: bool) -> Iterator[tuple[str, Pushed]]:
    with closing(_Ledger(folder, remote.url)) as ledger, lease(folder) as generation:
        written = ledger.all()
        was_emptied = MERGE in written and not _exists(remote, MERGE)
        if not overwrite and not written and _exists(remote, MERGE):
            raise HubError(f"{remote.url} holds the mirror of another hub; --overwrite replaces it")
        for graph in written if was_emptied else ():
            ledger.note(graph, _UNFINISHED)
        for graph, triples in mirrored_graphs(generation.store):
            hash, known = (
                _hash(triples),
                written.pop(graph, None),
            )
            if hash == known and not (was_emptied or overwrite):
                yield graph, Pushed.UNCHANGED
            elif known is None and not overwrite and _exists(remote, graph):
                yield graph, Pushed.FOREIGN
            else:
                ledger.note(graph, _UNFINISHED)  # first, so that a kill leaves it ours
                _send(remote, graph, triples)
                ledger.note(graph, hash)
                yield graph, Pushed.SENT
        for graph in written:
            remote.send("DELETE", graph, may_miss=True)
            ledger.forget(graph)
            yield graph, Pushed.DELETED


def _hash(triples: IO[bytes]) -> str:
    triples.seek(0)
    hash = hashlib.sha256()
    while block := triples.read(_REQUEST_BYTES):
        hash.update(block)
    return hash.hexdigest()


def _exists(remote: Remote, graph: str) -> bool:
    """By GET, since not every server takes HEAD. A missing graph costs nothing either way."""
    accept = {"Accept": "text/turtle"}
    return remote.send("GET", graph, may_miss=True, headers=accept).is_success


def _send(remote: Remote, graph: str, triples: IO[bytes]) -> None:
    triples.seek(0)
    method = "PUT"
    while lines := triples.readlines(_REQUEST_BYTES):
        remote.send(method, graph, content=b"".join(lines), headers=_HEADERS)
        method = "POST"
    if method == "PUT":  # empty, which servers take in different ways
        remote.send("DELETE", graph, may_miss=True)
