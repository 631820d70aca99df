"""Telling whether a source, or the readers, have changed since it was read."""

import hashlib
import os
from functools import cache
from importlib.resources import files
from pathlib import Path


def content_hash(body: bytes | Path) -> str:
    if isinstance(body, bytes):
        return hashlib.sha256(body).hexdigest()
    hash = hashlib.sha256()
    with body.open("rb", buffering=0) as stream:
        while block := stream.read(1 << 16):
            hash.update(block)
    return hash.hexdigest()


@cache
def reader_version() -> str:
    """A hash of all the code and data that decide what a source gives, users' cues included."""
    folders = [str(files(package)) for package in ("ingest", "hub.catalog", "hub.ontology")]
    version = hashlib.sha256()
    for folder in filter(None, [*folders, os.environ.get("METAHUB_CUES")]):
        for path in sorted(Path(folder).rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                version.update(path.name.encode() + path.read_bytes())
    return version.hexdigest()[:16]
