"""`metahub extract`: print what would be inferred."""

import csv
import json
from dataclasses import asdict
from pathlib import Path

import click

from hub.cli.structure_view import structure_json
from ingest.content import Content
from ingest.errors import Unreadable
from ingest.formats import read
from ingest.structure.document import Document


@click.command()
@click.argument("paths", nargs=-1, type=Path)
@click.option("--url-map", type=click.File())
@click.option("--format", type=click.Choice(["json"]))
def extract(paths: tuple[Path, ...], url_map: list[str] | None, format: str) -> None:
    """Print what would be inferred from files."""
    urls = {row["file"]: row["url"] for row in csv.DictReader(url_map or [], delimiter="\t")}
    for path in paths:
        try:
            for reading in read(
                Content(urls.get(path.name, path.resolve().as_uri()), path, name=path.name)
            ):
                links = reading.links
                view = {
                    "source": str(path),
                    **structure_json(reading.document or Document()),
                    "tables": [asdict(table) for table in reading.tables],
                    "link_collection": bool(links and links.is_collection),
                    "links": [asdict(link) for link in links.links] if links else [],
                }
                click.echo(json.dumps(view, ensure_ascii=False))
        except Unreadable as error:
            click.echo(f"{path}: {error}", err=True)
