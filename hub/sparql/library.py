"""The saved queries of a hub: those that ship, and those in its own queries/ folder."""

from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from hub.errors import BadRequest, NotFound
from hub.sparql.saved import SavedQuery, parse_saved_query
from hub.store.folder import HubFolder
from ingest.decoding import decode


@dataclass(frozen=True)
class Library:
    """It looks at the folder each time, so a new file needs no restart."""

    folder: HubFolder | None = None

    def get(self, name: str) -> SavedQuery:
        paths = self._paths()
        if name not in paths:
            hint = "".join(f"; did you mean {near}?" for near in get_close_matches(name, paths, 1))
            raise NotFound(f"there is no saved query {name!r}{hint}")
        return read_saved_query(paths[name])

    def all(self) -> tuple[list[SavedQuery], list[str]]:
        """The queries, and one line for each file that is broken."""
        queries, broken = [], []
        for _, path in sorted(self._paths().items()):
            try:
                queries.append(read_saved_query(path))
            except BadRequest as error:
                broken.append(str(error))
        return queries, broken

    def _paths(self) -> dict[str, Path]:
        return _shipped() | (_in(self.folder.queries) if self.folder else {})


def shipped_query(name: str) -> SavedQuery:
    """For the hub's own use, whatever a user has put in its place."""
    return read_saved_query(_shipped()[name])


def is_shipped(saved: SavedQuery) -> bool:
    return saved.name in _shipped() and saved == shipped_query(saved.name)


def as_text(data: bytes) -> str:
    return decode(data) or ""


def read_saved_query(path: Path) -> SavedQuery:
    try:
        status = path.stat()
        return _read(path, status.st_mtime_ns, status.st_size)
    except (BadRequest, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise BadRequest(f"{path.name} is broken: {cause}") from None


@lru_cache(maxsize=1024)
def _read(path: Path, *_version: int) -> SavedQuery:
    text = path.read_text("utf-8") if path in _shipped().values() else as_text(path.read_bytes())
    return parse_saved_query(path.stem, text)


@cache
def _shipped() -> dict[str, Path]:
    return _in(Path(str(files("hub.queries"))))


def _in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in folder.glob("[!.]*.[rR][qQ]")}
