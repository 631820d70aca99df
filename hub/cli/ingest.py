"""`metahub ingest`: read files, folders and single URLs into the hub."""

from pathlib import Path

import click

from hub.cli.file_options import base_option, url_map_option
from hub.cli.options import hub_option
from hub.cli.terminal import progress, report
from hub.cli.terminal_hub import TerminalHub
from hub.cli.writing import collect_garbage_rarely


@click.command()
@click.argument("inputs", metavar="PATH|URL...", nargs=-1, required=True)
@base_option
@url_map_option
@click.option(
    "--prune",
    is_flag=True,
    help="Drop the folder's sources whose files are gone or have another URL.",
)
@click.option("--jobs", type=click.IntRange(1), help="Files read at once.  [default: the cores]")
@click.option("--scheduler", metavar="ADDRESS", help="Read on the Dask cluster at this address.")
@hub_option
def ingest(
    inputs: tuple[str, ...],
    base: str | None,
    url_map: Path | None,
    prune: bool,
    jobs: int | None,
    scheduler: str | None,
    hub: Path,
) -> None:
    """Read files, folders and single URLs into the hub."""
    collect_garbage_rarely()
    with progress("Reading") as on_progress:
        done = TerminalHub(hub).ingest(
            inputs,
            base=base,
            url_map=url_map,
            prune=prune,
            jobs=jobs,
            scheduler=scheduler,
            on_progress=on_progress,
        )
    if warned := sum(bool(outcome.warnings) for outcome in done.outcomes):
        report(f"{done}; {warned:,} with warnings (see `metahub query warnings`).")
    else:
        report(f"{done}.")
    raise SystemExit(1 if done.errors else 0)
