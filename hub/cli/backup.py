"""`metahub backup`: copy the hub while it is in use."""

from pathlib import Path

import click

from hub.api.opening import open_folder
from hub.cli.options import hub_option
from hub.cli.terminal import progress, report
from hub.store.backup import back_up


@click.command()
@click.argument("destination", type=click.Path(file_okay=False, path_type=Path))
@hub_option
def backup(destination: Path, hub: Path) -> None:
    """Copy the hub to a new folder, or bring an earlier copy up to date. The copy is a hub."""
    with progress("Copying"):
        back_up(open_folder(hub, report), destination)
    report("Copied.")
