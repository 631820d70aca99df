"""`metahub dump`: write the hub out as N-Quads."""

from pathlib import Path

import click

from hub.api.opening import open_folder
from hub.cli.options import hub_option
from hub.cli.terminal import data_output, report
from hub.dumps import write_dump
from hub.store.generations import lease


@click.command()
@hub_option
def dump(hub: Path) -> None:
    """Write all the named graphs to standard output, as N-Quads."""
    with lease(open_folder(hub, report)) as generation, data_output() as out:
        write_dump(generation.store, out)
