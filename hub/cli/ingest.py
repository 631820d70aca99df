"""`metahub ingest`: read files, folders and single URLs into the hub."""

from collections import Counter
from contextlib import nullcontext
from itertools import chain
from pathlib import Path

import click

from hub.cli.file_options import base_option, url_map_option
from hub.cli.options import hub_option
from hub.cli.terminal import progress, report
from hub.cli.writing import wait_for_writer
from hub.errors import HubError
from hub.ingesting.cluster import cluster_readers
from hub.ingesting.files import File, Finder
from hub.ingesting.jobs import local_readers, reader_pool
from hub.ingesting.outcome import Outcome, Status
from hub.ingesting.prune import prune as prune_folder
from hub.ingesting.run import Input, Run
from hub.store.folder import HubFolder
from ingest.urls import is_web


@click.command()
@click.argument("inputs", metavar="PATH|URL...", nargs=-1, required=True)
@base_option
@url_map_option
@click.option("--prune", is_flag=True, help="Drop the folder's sources whose files are gone.")
@click.option("--jobs", type=click.IntRange(1), help="Files read at once.  [default: the cores]")
@click.option("--scheduler", metavar="ADDRESS", help="Read on the Dask cluster at this address.")
@hub_option
def ingest(
    inputs: tuple[str, ...],
    base: str | None,
    url_map: dict[str, str],
    prune: bool,
    jobs: int | None,
    scheduler: str | None,
    hub: Path,
) -> None:
    """Read files, folders and single URLs into the hub."""
    finder = Finder(base, url_map)
    found: list[Input] = []
    for given in inputs:
        these: list[Input] = [given] if is_web(given) else list(finder.find(Path(given)))
        if prune and not (Path(given).is_dir() and any(isinstance(x, File) for x in these)):
            raise HubError(f"--prune takes folders that hold files, and {given} is none")
        found += these
    unused = sorted(url_map.keys() - finder.mapped)
    if unused and (not finder.mapped or any(Path(given).is_dir() for given in inputs)):
        report(f"warning: {len(unused)} files of the URL map were not met, such as {unused[0]}")

    tally = _Tally()
    with (
        reader_pool(jobs) as pool,
        cluster_readers(scheduler, pool)
        if scheduler
        else nullcontext(local_readers(pool)) as readers,
        wait_for_writer(HubFolder.open_or_create(hub)) as writer,
        progress("Reading", len(found)) as advance,
    ):
        # First, so that a container that was renamed finds its graphs' names free.
        pruned = (prune_folder(writer, Path(given)) for given in inputs if prune)
        for outcome in chain.from_iterable(pruned):
            tally.add(outcome)
        for outcome in Run(writer, readers).ingest(found):
            tally.add(outcome)
            advance()
        writer.publish()
    report(tally.summary)
    raise SystemExit(1 if tally.has_errors else 0)


class _Tally:
    def __init__(self) -> None:
        self._counts = Counter[Status]()
        self._warned = 0
        self.has_errors = False

    def add(self, outcome: Outcome) -> None:
        self._counts[outcome.status] += 1
        self._warned += bool(outcome.warnings)
        self.has_errors |= bool(outcome.errors)
        for error in outcome.errors:
            report(f"{outcome.name}: {error}")

    @property
    def summary(self) -> str:
        counts = [f"{self._counts[status]:,} {status}" for status in Status if self._counts[status]]
        warned = f"; {self._warned:,} with warnings (see `metahub query warnings`)"
        return (", ".join(counts) or "No files found") + (warned if self._warned else "") + "."
