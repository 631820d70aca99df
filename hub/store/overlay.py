"""A generation with some triples more, made without writing to the hub."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from pyoxigraph import Quad, Store

from hub.store.generations import Generation


def overlay(generation: Generation, quads: Iterable[Quad], scratch: Path) -> Store:
    """Table files are never changed, so links stand in for them; the few others are copied."""
    for file in (generation.path / "store").iterdir() if generation.path else ():
        if file.suffix == ".sst":
            (scratch / file.name).symlink_to(file)
        else:
            shutil.copyfile(file, scratch / file.name)
    store = Store(scratch)
    store.extend(quads)
    return store
