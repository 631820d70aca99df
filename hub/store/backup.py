"""Copying the current generation into another hub folder: a backup, or a read replica."""

import shutil
from hashlib import sha256
from pathlib import Path

from hub.errors import HubError
from hub.store import generations
from hub.store.draft import write_lock
from hub.store.folder import HubFolder
from hub.store.generations import COPIED


def back_up(folder: HubFolder, destination: Path) -> None:
    """It needs no lock on the original, and a server on the copy goes on answering."""
    origin = sha256(bytes(folder.path)).hexdigest()
    target = HubFolder.open_or_create(destination)
    with write_lock(target, wait=10), generations.lease(folder) as generation:
        held = generations.current(target).path
        if target == folder or (held and not (held / COPIED).exists()):
            raise HubError(f"{destination} is a hub with changes of its own: name a new folder")
        if held and (held / COPIED).read_text() != origin:
            raise HubError(f"{destination} is a copy of another hub: name a new folder")
        if not generation.path:
            raise HubError("the hub is empty: there is nothing to copy")
        shutil.rmtree(target.draft, ignore_errors=True)
        try:
            copy = target.draft / "next"
            for file in filter(Path.is_file, generation.path.rglob("*")):
                (new := copy / file.relative_to(generation.path)).parent.mkdir(
                    parents=True, exist_ok=True
                )
                shutil.copyfile(file, new)
            (copy / COPIED).write_text(origin)
            generations.publish(target, copy)
            generations.delete_unread(target)
        finally:
            shutil.rmtree(target.draft, ignore_errors=True)
    for saved in target.queries.glob("*.rq") if held else ():
        if not (folder.queries / saved.name).exists():
            saved.unlink()
    if folder.queries.is_dir():
        shutil.copytree(folder.queries, target.queries, dirs_exist_ok=True)
