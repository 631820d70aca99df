"""Getting files onto the disk, so that they outlast a power cut."""

import os
from pathlib import Path


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def sync_tree(folder: Path) -> None:
    for path in folder.rglob("*"):
        sync(path)
    sync(folder)


def replace_text(path: Path, text: str) -> None:
    """Whole or not at all. Only one process at a time may do this to a file."""
    unfinished = path.with_name(f".{path.name}")
    unfinished.unlink(missing_ok=True)  # another user's writer may have left it
    unfinished.write_text(text, "utf-8")
    sync(unfinished)
    unfinished.replace(path)
    sync(path.parent)
