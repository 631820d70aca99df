"""A file's key, which is stored in place of its path, and the way from a key back to the file."""

import os
import re
from enum import Enum, auto
from functools import cache, lru_cache
from pathlib import Path

from hub.catalog.terms import digest

# What is missing from one of these folders may be on a drive that is not plugged in.
_DRIVES = re.compile(r"/(?:mnt|Volumes|net|(?:run/)?media(?:/[^/]+)?)")


class Missing(Enum):
    GONE = auto()
    OUT_OF_REACH = auto()


def file_key(path: Path) -> str:
    """Tells whether a file is in some folder, without showing its path to those who query."""
    return "".join(_step(part) + "/" for part in path.parts[1:])


class Disk:
    """Finds a key's file by hashing the names in each folder on its way.

    It remembers what the folders held, so use one for no longer than a command.
    """

    def __init__(self) -> None:
        self._steps_in = lru_cache(maxsize=256)(_steps_in)

    def find(self, key: str) -> Path | Missing:
        path = Path("/")
        for step in key.split("/")[:-1]:
            try:
                if path.is_symlink():  # keys have none, so a folder has moved and left a link
                    return Missing.GONE
                steps = self._steps_in(path)
            except (FileNotFoundError, NotADirectoryError):
                return Missing.GONE
            except OSError:
                return Missing.OUT_OF_REACH
            if step not in steps:
                is_drive = _DRIVES.fullmatch(str(path if steps else path.parent))
                return Missing.OUT_OF_REACH if is_drive else Missing.GONE
            path /= steps[step]
        return path


def _steps_in(folder: Path) -> dict[str, str]:
    return {_step(name): name for name in os.listdir(folder)}  # noqa: PTH208


def _step(name: str) -> str:
    return digest(f"{_machine_secret()}{name!a}")[:8]


@cache
def _machine_secret() -> str:
    """Keeps a word list from undoing the hashes, and is the same for every hub on a machine."""
    machine_id = Path("/etc/machine-id")
    return machine_id.read_text() if machine_id.is_file() else ""
