"""`metahub remove`: take sources out of the hub."""

from pathlib import Path

import click
from pyoxigraph import Literal, NamedNode

from hub.catalog.graphs import subjects
from hub.cli.options import hub_option
from hub.cli.terminal import report
from hub.cli.writing import wait_for_writer
from hub.ingesting.files import file_key
from hub.ingesting.prune import sources_in
from hub.store.folder import HubFolder
from hub.vocabulary import MH
from hub.writer import Writer
from ingest.urls import absolute


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@hub_option
def remove(sources: tuple[str, ...], hub: Path) -> None:
    """Take sources out, by their URL or by the path of their file or folder."""
    removed, failed = 0, False
    with wait_for_writer(HubFolder.open(hub)) as writer:
        for given in sources:
            found = [source for url in _urls(writer, given) if (source := writer.source(url))]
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


def _urls(writer: Writer, given: str) -> list[str]:
    for url in filter(None, (given, absolute(given))):
        if _is_iri(url) and writer.source(url):
            return [url]
    path = Path(given)
    key = file_key(path.parent.resolve() / path.name)
    if of_file := subjects(writer.store, MH.fileKey, Literal(key)):
        return [node.value for node in of_file]
    return sorted(sources_in(writer.store, path.resolve())) if given else []


def _is_iri(text: str) -> bool:
    try:
        NamedNode(text)
    except ValueError:
        return False
    return True
