"""`metahub correct`: override a record's values, for good."""

from pathlib import Path

import click

from hub.catalog.records.fields import CORRECTABLE
from hub.cli.options import all_of, hub_option
from hub.cli.terminal import report
from hub.cli.terminal_hub import TerminalHub


@click.command()
@click.argument("iri")
@all_of(
    click.option(
        f"--{name.replace('_', '-')}",
        multiple=True,
        help=field.description + " Once for each; together they replace all." * field.many,
    )
    for name, field in CORRECTABLE.items()
)
@click.option("--aspect", multiple=True, help="A keyword to add to its aspects.")
@click.option("--not-aspect", multiple=True, help="A keyword to strike out, whatever gives it.")
@click.option("--undo", is_flag=True, help="Take back all corrections of the document.")
@hub_option
def correct(iri: str, undo: bool, hub: Path, **given: tuple[str, ...]) -> None:
    """Override a document's fields. An empty value says that it has none."""
    fields = {name: values for name, values in given.items() if values}
    if undo == bool(fields):
        raise click.UsageError("give a field, such as --title or --creator; or else --undo alone")
    if undo:
        TerminalHub(hub).undo(iri)
    else:
        TerminalHub(hub).correct(iri, **fields)
    report("Undone." if undo else "Corrected.")
