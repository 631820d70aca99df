"""`metahub push`: mirror the hub into another store."""

from collections import Counter
from pathlib import Path

import click

from hub.api.opening import open_folder
from hub.cli.options import hub_option, show_paths_option
from hub.cli.terminal import progress, report
from hub.mirror.push import Pushed
from hub.mirror.push import push as push_graphs
from hub.mirror.remote import Remote


@click.command()
@click.argument("url")
@click.option(
    "--overwrite", is_flag=True, help="Send every graph, over whatever has its name there."
)
@show_paths_option
@hub_option
def push(url: str, overwrite: bool, show_paths: bool, hub: Path) -> None:
    """Mirror the hub, records included, into the Graph Store Protocol server at URL."""
    counts = Counter[Pushed]()
    with Remote(url) as remote, progress("Pushing") as advance:
        for graph, outcome in push_graphs(
            open_folder(hub, report), remote, overwrite=overwrite, show_paths=show_paths
        ):
            counts[outcome] += 1
            if outcome is Pushed.FOREIGN:
                report(f"{graph}: the server has a graph of that name that this hub did not write")
            advance()
    report(
        "Graphs: " + ", ".join(f"{counts[kind]:,} {kind}" for kind in Pushed if counts[kind]) + "."
    )
    raise SystemExit(1 if counts[Pushed.FOREIGN] else 0)
