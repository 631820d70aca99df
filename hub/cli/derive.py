"""`metahub derive`: make the records and the search index afresh."""

from pathlib import Path

import click

from hub.cli.options import hub_option
from hub.cli.terminal import progress, report
from hub.cli.writing import wait_for_writer


@click.command()
@hub_option
def derive(hub: Path) -> None:
    """Make the records and the search index afresh. No file is read, and no request made."""
    with progress("Deriving"), wait_for_writer(hub) as writer:
        writer.derive()
    report("Derived.")
