"""`metahub remove`: take sources out of the hub."""

from pathlib import Path

import click

from hub.cli.options import hub_option
from hub.cli.terminal import report
from hub.cli.writing import wait_for_writer
from hub.ingesting.naming import sources_named, sources_under
from ingest.urls import absolute


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option(
    "--under", is_flag=True, help="Take out all that is under each URL, such as a whole site."
)
@hub_option
def remove(sources: tuple[str, ...], under: bool, hub: Path) -> None:
    """Take sources out, by their URL or by the path of their file or folder."""
    removed, failed = 0, False
    with wait_for_writer(hub) as writer:
        for given in sources:
            found = [
                source
                for url in (sources_under if under else sources_named)(writer.store, given)
                if (source := writer.source(url))
            ]
            if not found:
                report(f"{absolute(given) or given}: no such source; see `metahub query sources`")
            for source in found:
                if source.part_of:
                    report(f"{source.url}: it is a part of {source.part_of}; remove that")
                else:
                    removed += writer.remove(source.url)
            failed |= not found or any(source.part_of for source in found)
    report(f"{removed:,} removed.")
    raise SystemExit(1 if failed else 0)
