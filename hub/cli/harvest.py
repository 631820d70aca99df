"""`metahub harvest`: crawl sites for their metadata, and ingest their pages."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

import click

from hub.cli.options import hub_option, limit_option
from hub.cli.terminal import progress, report
from hub.cli.writing import wait_for_writer
from hub.ingesting.jobs import reader_pool
from hub.store.folder import HubFolder
from ingest.content import decode
from ingest.errors import Unreadable
from ingest.harvest.lead import Lead, Way
from ingest.harvest.paths import origin_of
from ingest.harvest.scope import Limits, Options
from ingest.harvest.seeds import Seed
from ingest.harvest.tally import Tally
from ingest.harvest.visit import Outcome, Visit

_INTERRUPTED = 130


@click.command()
@click.argument("urls", metavar="[URL]...", nargs=-1)
@click.option("--seeds", "seed_file", type=click.File("rb"), help="More URLs, one a line.")
@click.option(
    "--delay",
    metavar="SECONDS",
    type=click.FloatRange(0, 86400),
    default=Options.delay,
    show_default=True,
    help="The pause between two requests to a host.",
)
@limit_option("--max-pages", "N", Options.max_pages, "Pages read on each site.", whole=True)
@limit_option("--max-size", "MB", Limits.megabytes, "Of one answer, decompressed.", whole=True)
@limit_option("--timeout", "SECONDS", Limits.seconds, "For one request.")
@click.option("--stay-in-folder", is_flag=True, help="Stay in each seed's folder, not its site.")
@click.option(
    "--follow-external",
    metavar="DEPTH",
    type=click.IntRange(0),
    default=0,
    help="Follow so many links into other sites.",
)
@click.option("--no-guess", is_flag=True, help="Ask only for URLs that something points to.")
@click.option(
    "--report",
    "report_file",
    type=click.File("w", "utf-8", lazy=False),
    help="Write each find to this file, as JSON Lines.",
)
@hub_option
def harvest(
    urls: tuple[str, ...],
    seed_file: IO[bytes] | None,
    delay: float,
    max_pages: int,
    max_size: int,
    timeout: float,
    stay_in_folder: bool,
    follow_external: int,
    no_guess: bool,
    report_file: IO[str] | None,
    hub: Path,
) -> None:
    """Crawl sites for their metadata, and ingest their pages."""
    from hub.harvesting.run import run_harvest  # httpx is slow to import
    from ingest.harvest.network import Network

    seeds = _seeds([*urls, *(_lines(seed_file) if seed_file else ())])
    network = Network(seeds, Limits(max_size, timeout))
    options = Options(delay, max_pages, not no_guess, stay_in_folder, follow_external)
    folder = HubFolder.open_or_create(hub)
    with (
        wait_for_writer(folder) as writer,
        reader_pool() as pool,
        progress("Harvesting") as advance,
    ):
        on_visit = _Teller(advance, report_file)
        try:
            starts = list(dict.fromkeys(seed.url for seed in seeds))
            tally = run_harvest(folder.path, writer, pool, network, starts, options, on_visit)
        except KeyboardInterrupt:
            report("Stopped. What was found is published; the same command goes on from here.")
            raise SystemExit(_INTERRUPTED) from None
    for line in _summary(tally):
        report(line)
    raise SystemExit(1 if tally.failed_seeds else 0)


def _lines(file: IO[bytes]) -> list[str]:
    lines = (line.strip() for line in (decode(file.read()) or "").splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def _seeds(written: list[str]) -> list[Seed]:
    if not written:
        raise click.UsageError("give a URL, or a file of URLs with --seeds")
    try:
        return [Seed.parse(url) for url in written]
    except Unreadable as error:
        raise click.UsageError(str(error)) from error


class _Teller:
    """Tells of each visit as it happens."""

    def __init__(self, advance: Callable[[], None], report_file: IO[str] | None) -> None:
        self._advance, self._report_file = advance, report_file
        self._told: set[tuple[str, str]] = set()

    def __call__(self, lead: Lead, visit: Visit) -> None:
        self._advance()
        if lead.way is not Way.SEED:  # seeds are told of at the end
            self._complain(lead, visit)
        for find in visit.finds if self._report_file else ():
            line = json.dumps({"url": lead.url, "found_by": lead.way, **find._asdict()})
            print(line, file=self._report_file, flush=True)

    def _complain(self, lead: Lead, visit: Visit) -> None:
        trouble = origin_of(lead.url), visit.cause  # a site that is down costs one line
        has_failed = visit.outcome in (Outcome.REFUSED, Outcome.FAILED) and not lead.guess
        if visit.outcome is Outcome.UNREADABLE or (has_failed and trouble not in self._told):
            self._told.add(trouble)
            report(f"{lead.url}: {visit.cause}")


def _summary(tally: Tally) -> Iterator[str]:
    total = tally.total
    rows = [*((way.value, tally.ways[way]) for way in Way if way in tally.ways), ("all", total)]
    yield f"{'way':12}{'requests':>9}{'pages':>9}{'files':>9}{'embedded':>9}"
    for name, found in rows:
        yield f"{name:12}" + "".join(f"{number:9,}" for number in vars(found).values())
    hourly = total.finds * 3600 / tally.seconds
    yield f"{total.finds:,} finds in {tally.seconds:,.1f} s, or {hourly:,.0f} an hour."
    if tally.unchanged or tally.dropped:
        yield f"Since the last harvest: {tally.unchanged:,} unchanged, {tally.dropped:,} dropped."
    if tally.skipped:
        reasons = (f"{count:,} {reason}" for reason, count in tally.skipped.most_common())
        yield f"Passed over: {', '.join(reasons)}."
    yield from (f"{seed}: {cause}" for seed, cause in tally.failed_seeds.items())
