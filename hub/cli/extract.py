"""`metahub extract`: print what would be inferred. It needs no hub."""

import shutil
import sys
from functools import partial
from pathlib import Path

import click

from hub.api.extracting import extract_each
from hub.api.file_urls import finder_of
from hub.cli.file_options import base_option, url_map_option
from hub.cli.reading_view import show
from hub.cli.terminal import print_data, report


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@base_option
@url_map_option
@click.option("--format", type=click.Choice(["tree", "json", "turtle"]), default="tree")
def extract(paths: tuple[Path, ...], base: str | None, url_map: Path | None, format: str) -> None:
    """Print what would be inferred from files. Needs no hub."""
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    failed = False
    for file in extract_each(finder_of(base, url_map), paths, partial(show, format, width)):
        if format == "tree":  # its text is printable, and its styles must get through
            click.echo("".join(file.documents), nl=False)
        else:
            print_data("".join(file.documents))
        for line in (*file.errors, *file.notes):
            report(f"{file.name}: {line}")
        failed |= bool(file.errors)
    raise SystemExit(1 if failed else 0)
