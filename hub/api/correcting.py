"""Correcting the document at a URL or a path."""

import os
from collections.abc import Mapping
from pathlib import Path

from hub import corrections
from hub.api.arguments import Argument, StrPath, path_of, texts_of
from hub.api.caller import OnNotice
from hub.api.opening import become_writer, open_folder
from hub.errors import BadArgument
from hub.ingesting.naming import sources_of_file
from hub.writer import Writer


def correct(hub: Path, notify: OnNotice, document: StrPath, fields: Mapping[str, Argument]) -> None:
    if not (changes := texts_of(fields)):
        raise BadArgument("give a field to correct")
    with become_writer(open_folder(hub, notify), notify) as writer:
        corrections.correct(writer, _url_of(document, writer), changes)


def undo(hub: Path, notify: OnNotice, document: StrPath) -> None:
    with become_writer(open_folder(hub, notify), notify) as writer:
        corrections.undo(writer, _url_of(document, writer))


def _url_of(document: StrPath, writer: Writer) -> str:
    return min(sources_of_file(writer.store, path_of(document)), default=os.fspath(document))
