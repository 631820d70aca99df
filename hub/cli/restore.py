"""`metahub restore`: make a hub from a dump."""

import sys
from contextlib import nullcontext
from pathlib import Path

import click

from hub.cli.options import hub_option
from hub.cli.terminal import progress, report
from hub.cli.writing import wait_for_writer
from hub.dumps import restore_dump
from hub.errors import HubError
from ingest.content import Content
from ingest.errors import Unreadable


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True))
@hub_option
def restore(file: str, hub: Path) -> None:
    """Fill an empty hub from a dump. A file may be gzipped; - is standard input."""
    opened = nullcontext(sys.stdin.buffer) if file == "-" else Content(file, Path(file)).open()
    try:
        with (
            progress("Restoring"),
            wait_for_writer(hub, create=True) as writer,
            opened as dump,
        ):
            restore_dump(writer, dump)
    except Unreadable as error:
        raise HubError(f"{file}: {error}") from error
    report("Restored.")
