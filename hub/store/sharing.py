"""Files that never change are shared between generations, by hard links where that is allowed."""

import shutil
from pathlib import Path

from pyoxigraph import Store


def share_file(file: Path, target: Path) -> None:
    try:
        target.hardlink_to(file)
    except PermissionError:  # Linux lets nobody link another user's file that they cannot write
        shutil.copyfile(file, target)


def share_store(published: Path, target: Path) -> Store:
    """A store of its own to write to, with all that a published one holds."""
    target.mkdir()
    for file in published.iterdir():
        (share_file if file.suffix == ".sst" else shutil.copyfile)(file, target / file.name)
    return Store(target)
