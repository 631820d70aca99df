"""Mirroring a hub into a Graph Store Protocol server."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from enum import StrEnum
from typing import IO

from pyoxigraph import RdfFormat, parse

from hub.errors import HubError
from hub.mirror.graphs import HEADING, MERGE, mirrored_graphs
from hub.mirror.remote import Remote
from hub.mirror.state import claim
from hub.store.folder import HubFolder
from hub.store.generations import lease
from hub.store.history import History
from hub.store.publicity import refuse_paths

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


def push(
    folder: HubFolder, remote: Remote, *, overwrite: bool, show_paths: bool = False
) -> Iterator[tuple[str, Pushed]]:
    with closing(_Ledger(folder, remote.url)) as ledger, lease(folder) as generation:
        if not show_paths:
            refuse_paths(generation, give_example=True)
        written = ledger.all()
        was_emptied = MERGE in written and not _exists(remote, MERGE)
        if not overwrite and MERGE not in written and _exists(remote, MERGE):
            raise HubError(f"{remote.url} holds the mirror of another hub; --overwrite replaces it")
        claim(remote, History.of(generation.path), overwrite=overwrite or was_emptied)
        for graph in written if was_emptied else ():
            ledger.note(graph, _UNFINISHED)
        changes = _Changes(remote, ledger)
        for graph, triples in mirrored_graphs(generation.store):
            hash, known = _hash(triples), written.pop(graph, None)
            if graph == MERGE:  # it ends the push, so all else is done first
                for former in written:
                    changes.delete(former)
                    yield former, Pushed.DELETED
                known = _UNFINISHED if changes.have_begun else known
            if hash == known and not (was_emptied or overwrite):
                yield graph, Pushed.UNCHANGED
            elif known is None and not overwrite and _exists(remote, graph):
                yield graph, Pushed.FOREIGN
            else:
                changes.send(graph, triples, hash)
                yield graph, Pushed.SENT


class _Changes:
    """Before the first, the listing is withdrawn, so that nobody asks half a mirror unawares."""

    def __init__(self, remote: Remote, ledger: _Ledger) -> None:
        self._remote, self._ledger = remote, ledger
        self.have_begun = False

    def send(self, graph: str, triples: IO[bytes], hash: str) -> None:
        self._begin()
        self._ledger.note(graph, _UNFINISHED)  # first, so that a kill leaves it ours
        _send(self._remote, graph, triples)
        self._ledger.note(graph, hash)

    def delete(self, graph: str) -> None:
        self._begin()
        self._remote.send("DELETE", graph, may_miss=True)
        self._ledger.forget(graph)

    def _begin(self) -> None:
        if not self.have_begun:
            self.have_begun = True
            self._ledger.note(MERGE, _UNFINISHED)
            self._remote.send("PUT", MERGE, content=HEADING, headers=_HEADERS)


def _hash(triples: IO[bytes]) -> str:
    triples.seek(0)
    hash = hashlib.sha256()
    while block := triples.read(_REQUEST_BYTES):
        hash.update(block)
    return hash.hexdigest()


def _exists(remote: Remote, graph: str) -> bool:
    """By GET, since not every server takes HEAD. Some answer 200 for a graph that they lack."""
    response = remote.send("GET", graph, may_miss=True, headers={"Accept": "text/turtle"})
    if not response.is_success:
        return False
    format = RdfFormat.from_media_type(response.headers.get("Content-Type", "").partition(";")[0])
    try:
        quads = parse(response.content, format or RdfFormat.TURTLE, base_iri=graph, lenient=True)
        return next(quads, None) is not None
    except SyntaxError:  # whatever it is, it is not to be overwritten
        return True


def _send(remote: Remote, graph: str, triples: IO[bytes]) -> None:
    triples.seek(0)
    method = "PUT"
    while lines := triples.readlines(_REQUEST_BYTES):
        remote.send(method, graph, content=b"".join(lines), headers=_HEADERS)
        method = "POST"
    if method == "PUT":  # empty, which servers take in different ways
        remote.send("DELETE", graph, may_miss=True)
