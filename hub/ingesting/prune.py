"""Dropping the sources of a folder whose files are gone."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NoReturn

from pyoxigraph import Literal, NamedNode, Store

from hub.catalog.graphs import DEFAULT, subjects
from hub.ingesting.files import File, file_key
from hub.ingesting.outcome import Outcome, Status
from hub.vocabulary import MH
from hub.writer import Writer


def sources_in(store: Store, folder: Path) -> dict[str, str]:
    """The file key of each source that was read from under a folder, by the source's URL."""
    inside = file_key(folder)
    return {
        quad.subject.value: quad.object.value
        for quad in store.quads_for_pattern(None, MH.fileKey, None, DEFAULT)
        if isinstance(quad.subject, NamedNode)
        and isinstance(quad.object, Literal)
        and quad.object.value.startswith(inside)
    }


def former_urls(store: Store, files: Iterable[File]) -> list[str]:
    """The other URLs under which these files are stored, as after a change of --base."""
    current: dict[str, set[str]] = defaultdict(set)
    for file in files:
        current[file_key(file.path)].add(file.url)
    return sorted(
        node.value
        for key, urls in current.items()
        for node in subjects(store, MH.fileKey, Literal(key))
        if node.value not in urls
    )


def prune(writer: Writer, folder: Path) -> Iterator[Outcome]:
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
