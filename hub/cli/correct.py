"""`metahub correct`: override a record's values, for good."""

from pathlib import Path

import click

from hub import corrections
from hub.cli.options import hub_option
from hub.cli.terminal import report
from hub.cli.writing import wait_for_writer
from hub.ingesting.naming import sources_of_file
from hub.store.folder import HubFolder


@click.command()
@click.argument("iri")
@click.option("--title")
@click.option("--creator", multiple=True, help="Once for each. Together they replace all creators.")
@click.option("--date", help="A year, a month or a day.")
@click.option("--undo", is_flag=True, help="Take back all corrections of the document.")
@hub_option
def correct(
    iri: str, title: str | None, creator: tuple[str, ...], date: str | None, undo: bool, hub: Path
) -> None:
    """Override a document's title, creators or date. An empty value says that it has none."""
    changes = {
        name: [value] for name, value in (("title", title), ("date", date)) if value is not None
    }
    changes |= {"creator": list(creator)} if creator else {}
    if undo == bool(changes):
        raise click.UsageError("give --title, --creator or --date; or else --undo alone")
    with wait_for_writer(HubFolder.open(hub)) as writer:
        iri = min(sources_of_file(writer.store, Path(iri)), default=iri)
        if undo:
            corrections.undo(writer, iri)
        else:
            corrections.correct(writer, iri, changes)
    report("Undone." if undo else "Corrected.")
