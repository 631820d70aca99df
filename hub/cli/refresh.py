"""`metahub refresh`: repeat the ingests and harvests that made the hub."""

import re
import time
from pathlib import Path

import click

from hub.cli.options import hub_option
from hub.cli.terminal import progress, report
from hub.cli.terminal_hub import TerminalHub
from hub.cli.writing import collect_garbage_rarely

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}
_DURATION = re.compile(r"([0-9]{1,4}(?:\.[0-9]+)?) ?([smhd])")


def _seconds(_: click.Context, __: click.Parameter, given: str | None) -> float | None:
    if given is None:
        return None
    if not (found := _DURATION.fullmatch(given.strip().lower())) or not float(found[1]):
        raise click.BadParameter("give a number and s, m, h or d, such as 30m")
    return float(found[1]) * _SECONDS[found[2]]


@click.command()
@click.option(
    "--every",
    metavar="DURATION",
    callback=_seconds,
    help="Go on until stopped, with this pause between two rounds, such as 30m, 6h or 1d.",
)
@hub_option
def refresh(every: float | None, hub: Path) -> None:
    """Repeat the ingests and harvests that made the hub."""
    collect_garbage_rarely()
    while True:
        with progress("Refreshing") as on_progress:
            done = TerminalHub(hub).refresh(on_progress=on_progress)
        report(f"{done}.")
        if not every:
            raise SystemExit(1 if done.errors else 0)
        time.sleep(every)
