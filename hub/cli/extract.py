"""`metahub extract`: print what would be inferred. It needs no hub."""

import shutil
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from pathlib import Path

import click

from hub.cli.file_options import base_option, url_map_option
from hub.cli.reading_view import Shown, show_file
from hub.cli.terminal import report
from hub.ingesting.files import File, Finder
from hub.ingesting.jobs import deadline, reader_pool, result_of
from hub.ingesting.outcome import Outcome
from ingest.errors import Unreadable


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@base_option
@url_map_option
@click.option("--format", type=click.Choice(["tree", "json", "turtle"]), default="tree")
def extract(
    paths: tuple[Path, ...], base: str | None, url_map: dict[str, str], format: str
) -> None:
    """Print what would be inferred from files. Needs no hub."""
    finder = Finder(base, url_map)
    failed = False
    for name, shown in _shown((found for path in paths for found in finder.find(path)), format):
        click.echo(shown.text, nl=False)
        for line in (*shown.errors, *shown.notes):
            report(f"{name}: {line}")
        failed |= bool(shown.errors)
    raise SystemExit(1 if failed else 0)


def _shown(files: Iterable[File | Outcome], format: str) -> Iterator[tuple[str, Shown]]:
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    jobs: deque[tuple[str, Future[Shown]]] = deque()
    with reader_pool() as pool:
        for file in files:
            if isinstance(file, Outcome):
                yield file.name, Shown(errors=file.errors)
                continue
            job = pool.submit(deadline(file.content), show_file, file, format, width)
            jobs.append((file.name, job))
            if len(jobs) > 8 * pool.size:
                yield _finished(*jobs.popleft())
        while jobs:
            yield _finished(*jobs.popleft())


def _finished(name: str, job: Future[Shown]) -> tuple[str, Shown]:
    try:
        return name, result_of(job)
    except Unreadable as error:
        return name, Shown(errors=(str(error),))
