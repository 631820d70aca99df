"""A writer's own folder under draft/, which it keeps locked for as long as it lives."""

import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hub.store.folder import HubFolder
from hub.store.locks import locked

_OVERTAKEN = "overtaken"


@contextmanager
def workspace(folder: HubFolder) -> Iterator[Path]:
    """Enter it with the gate held. It first clears away what killed writers have left."""
    for left in folder.draft.glob("*"):
        with suppress(BlockingIOError, FileNotFoundError), locked(left):
            shutil.rmtree(left, ignore_errors=True)
    path = folder.draft / secrets.token_hex(4)
    while not path.exists():
        with suppress(FileNotFoundError):  # a writer that is ending may take draft/ away
            folder.draft.mkdir(exist_ok=True)
            path.mkdir()
    with locked(path):
        try:
            yield path
        finally:
            shutil.rmtree(path, ignore_errors=True)
            with suppress(OSError):
                folder.draft.rmdir()


def tell_others(own: Path, sources: Iterable[str]) -> None:
    """Leave word for the writers whose drafts lack these changes. It needs the gate."""
    for other in set(own.parent.iterdir()) - {own}:
        with suppress(FileNotFoundError), (other / _OVERTAKEN).open("a", encoding="utf-8") as note:
            note.writelines(f"\n{source}" for source in sources)


def take_word(own: Path) -> set[str]:
    """The sources that others have written since this was last asked. It needs the gate."""
    if not (note := own / _OVERTAKEN).exists():
        return set()
    sources = set(note.read_text("utf-8", "ignore").split("\n")) - {""}
    note.unlink()
    return sources
