"""Finding a hub's folder, opening it, and becoming its writer."""

import math
import os
from pathlib import Path
from typing import TYPE_CHECKING

from hub.api.caller import OnNotice
from hub.errors import Busy
from hub.store.folder import HubFolder

if TYPE_CHECKING:
    from hub.writer import Writer

DEFAULT_HUB = "metahub-data"
_SILENT_SECONDS = 2


def default_path() -> Path:
    return Path(os.environ.get("METAHUB_DIR") or DEFAULT_HUB)


def open_folder(path: Path, notify: OnNotice, *, create: bool = False) -> HubFolder:
    """The one place where the API opens a hub."""
    return HubFolder.open_or_create(path) if create else HubFolder.open(path)


def become_writer(folder: HubFolder, notify: OnNotice) -> "Writer":
    from hub.writer import Writer  # a caller that only reads need not load it

    try:
        return Writer(folder, wait=_SILENT_SECONDS)
    except Busy:
        notify("Another writer is at work on this hub; waiting for it to finish.")
        return Writer(folder, wait=math.inf)
