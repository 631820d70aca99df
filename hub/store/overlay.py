"""A generation with some triples more, made without writing to the hub."""

import shutil
from pathlib import Path

from pyoxigraph import RdfFormat, Store

from hub.store.generations import Generation


def overlay(generation: Generation, ntriples: bytes, scratch: Path) -> Store:
    """Table files are never changed, so links stand in for them; the few others are copied."""
    for file in (generation.path / "store").iterdir() if generation.path else ():
        if file.suffix == ".sst":
            (scratch / file.name).symlink_to(file)
        else:
            shutil.copyfile(file, scratch / file.name)
    store = Store(scratch)
    store.load(ntriples, RdfFormat.N_TRIPLES)
    return store
