"""Output: tables and progress bars for a person, plain lines for a pipe."""

import codecs
import io
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

import click

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_CONTROL_BUT_LAYOUT = re.compile(rf"(?![\t\n]|\r\n){_CONTROL.pattern}")


def printable(text: str) -> str:
    """One line that cannot steer a terminal."""
    return _CONTROL.sub(" ", text)


def escaped(text: str) -> str:
    """Lines that cannot steer a terminal. As JSON or Turtle they still mean the same."""
    return _CONTROL_BUT_LAYOUT.sub(lambda control: f"\\u{ord(control[0]):04X}", text)


class _Screen(io.BytesIO):
    """It keeps nothing, and takes UTF-8 in pieces that may end inside a character."""

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def write(self, data: Any) -> int:
        sys.stdout.buffer.write(escaped(self._decoder.decode(data)).encode())
        return len(data)


@contextmanager
def data_output() -> Iterator[IO[bytes]]:
    """Standard output. A pipe or a file gets the very bytes; a terminal gets them `escaped`."""
    yield _Screen() if sys.stdout.isatty() else sys.stdout.buffer
    sys.stdout.buffer.flush()  # here, so that a full disk is an error


def print_data(data: str | bytes) -> None:
    with data_output() as out:
        out.write(data.encode(errors="surrogateescape") if isinstance(data, str) else data)


def print_json(value: object) -> None:
    print_data(json.dumps(value, ensure_ascii=False) + "\n")


def report(line: str) -> None:
    print(printable(line), file=sys.stderr)  # not click's stream: a progress bar redirects this one


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    if not sys.stdout.isatty():
        for row in (header, *rows):
            click.echo("\t".join(map(printable, row)))
        return
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = [Column(Text(name), overflow="fold") for name in header]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    Console().print(table)


@contextmanager
def progress(description: str) -> Iterator[Callable[..., None]]:
    """Yields a function that counts one step, or is told the steps done and their total.

    Only a terminal is shown the bar.
    """
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done=None, total=None: bar.update(task, advance=1, completed=done, total=total)
