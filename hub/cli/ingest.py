"""`metahub ingest`: read files, folders and single URLs into the hub."""

from contextlib import AbstractContextManager, nullcontext
from itertools import chain
from pathlib import Path

import click

from hub.cli.file_options import base_option, url_map_option
from hub.cli.options import hub_option
from hub.cli.tally import Tally
from hub.cli.terminal import progress, report
from hub.cli.writing import wait_for_writer
from hub.errors import HubError
from hub.ingesting.cluster import cluster_readers
from hub.ingesting.files import File, Finder
from hub.ingesting.jobs import Readers, local_readers, reader_pool
from hub.ingesting.outcome import Outcome, Status
from hub.ingesting.prune import former_urls
from hub.ingesting.prune import prune as prune_folder
from hub.ingesting.run import Input, Run
from hub.store.folder import HubFolder
from hub.workers.pool import Pool
from hub.writer import Writer
from ingest.urls import is_web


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

    tally = Tally()
    if not hub.exists() and all(isinstance(given, Outcome) for given in found):  # nothing to read
        tally.add_all(given for given in found if isinstance(given, Outcome))
        tally.finish()
    with (
        reader_pool(jobs) as pool,
        _readers(scheduler, pool) as readers,
        wait_for_writer(HubFolder.open_or_create(hub)) as writer,
        progress("Reading", len(found)) as advance,
    ):
        # First, so that a container that was renamed finds its graphs' names free.
        pruned = (prune_folder(writer, Path(given)) for given in inputs if prune)
        tally.add_all(chain.from_iterable(pruned))
        for outcome in Run(writer, readers).ingest(found):
            tally.add(outcome)
            advance()
        if tally.has_news or prune:
            _settle_former_urls(writer, found, tally, prune)
        writer.publish()
    tally.finish()


def _readers(scheduler: str | None, pool: Pool) -> AbstractContextManager[Readers]:
    return cluster_readers(scheduler, pool) if scheduler else nullcontext(local_readers(pool))


def _settle_former_urls(writer: Writer, found: list[Input], tally: Tally, prune: bool) -> None:
    stored = (file for file in found if isinstance(file, File) and writer.has(file.url))
    former = former_urls(writer.store, stored)
    for url in former if prune else ():
        writer.remove(url)
        tally.add(Outcome(url, Status.REMOVED))
    if former and not prune:
        report(f"warning: {len(former):,} files are also under an earlier URL, which --prune drops")
