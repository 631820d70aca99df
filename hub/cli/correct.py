"""`metahub correct`: override a record's values, for good."""

from pathlib import Path

import click

from hub.cli.options import hub_option
from hub.cli.terminal import report
from hub.cli.terminal_hub import TerminalHub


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
    fields = {"title": title, "creator": creator or None, "date": date}
    if undo == any(value is not None for value in fields.values()):
        raise click.UsageError("give --title, --creator or --date; or else --undo alone")
    if undo:
        TerminalHub(hub).undo(iri)
    else:
        TerminalHub(hub).correct(iri, **fields)
    report("Undone." if undo else "Corrected.")
