"""Dropping the sources of a folder whose files are gone."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NoReturn

from pyoxigraph import Store

from hub.ingesting.files import File, file_key
from hub.ingesting.naming import sources_at, sources_in
from hub.ingesting.outcome import Outcome, Status
from hub.writer import Writer


def former_urls(store: Store, files: Iterable[File]) -> list[str]:
    """The other URLs under which these files are stored, as after a change of --base."""
    current: dict[Path, set[str]] = defaultdict(set)
    for file in files:
        current[file.path].add(file.url)
    return sorted(
        url for path, urls in current.items() for url in sources_at(store, path) if url not in urls
    )


def prune_folder(writer: Writer, folder: Path) -> Iterator[Outcome]:
    root = folder.resolve()
    present = {
        file_key(Path(parent, name))
        for parent, _, names in os.walk(root, onerror=_stop)
        for name in names
    }
    for url, key in sorted(sources_in(writer.store, root).items()):
        if key not in present:
            writer.remove(url)
            yield Outcome(url, Status.REMOVED)


def _stop(error: OSError) -> NoReturn:
    """A folder that cannot be listed is not an empty one."""
    raise error
