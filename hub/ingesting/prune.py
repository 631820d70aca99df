"""Dropping the sources of a folder whose files are gone."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NoReturn

from pyoxigraph import Store

from hub.catalog.file_keys import file_key
from hub.catalog.reserve import claimed_url, reserves_first
from hub.catalog.unread import is_unread, url_met
from hub.ingesting.files import File
from hub.ingesting.naming import sources_at, sources_in
from hub.ingesting.outcome import Outcome, Status
from hub.writer import Writer


def former_urls(store: Store, files: Iterable[File]) -> dict[str, str]:
    """The other sources of files that are stored, as after a change of --base, with the new URL."""
    current: dict[str, list[File]] = defaultdict(list)
    for file in files:
        current[file_key(file.path)].append(file)
    former: dict[str, str] = {}
    for same in current.values():
        stored = [name for name in sources_at(store, same[0].path) if not is_unread(name)]
        urls = {file.url for file in same}
        if new := urls.intersection(map(claimed_url, stored)):
            former |= {name: min(new) for name in stored if claimed_url(name) not in urls}
    return former


def prune_folder(writer: Writer, folder: Path) -> Iterator[Outcome]:
    root = folder.resolve()
    present = {
        file_key(Path(parent, name))
        for parent, folders, names in os.walk(root, onerror=_stop)
        for name in (*names, *(each for each in folders if Path(parent, each).is_symlink()))
    }
    stored = sources_in(writer.store, root)
    yield from drop(writer, (url for url, key in stored.items() if key not in present))


def drop(writer: Writer, sources: Iterable[str]) -> Iterator[Outcome]:
    for url in reserves_first(sources):
        if writer.remove(url):
            yield Outcome(url_met(url), Status.REMOVED)


def _stop(error: OSError) -> NoReturn:
    """A folder that cannot be listed is not an empty one."""
    raise error
