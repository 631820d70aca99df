"""Options that several commands share."""

from collections.abc import Callable, Iterable
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import click

from hub.api.opening import DEFAULT_HUB, default_path

Command = TypeVar("Command", bound=Callable[..., Any])


def _hub_path(context: click.Context, _: click.Parameter, given: str | None) -> Path:
    before_the_command = context.find_root().params.get("hub")
    return Path(given or before_the_command or default_path())


hub_option = click.option(
    "--hub",
    metavar="DIR",
    callback=_hub_path,
    help=f"The hub's folder.  [default: $METAHUB_DIR, or ./{DEFAULT_HUB}]",
)


def limit_option(
    name: str, unit: str, default: float, help: str, *, whole: bool = False
) -> Callable[[Command], Command]:
    kind = click.IntRange(1) if whole else click.FloatRange(0, 1e8, min_open=True)
    return click.option(
        name, metavar=unit, type=kind, default=default, show_default=True, help=help
    )


def all_of(options: Iterable[Callable[[Command], Command]]) -> Callable[[Command], Command]:
    """Several options as one decorator, in their order."""
    return lambda command: reduce(lambda inner, add: add(inner), reversed([*options]), command)


show_paths_option = click.option(
    "--show-paths", is_flag=True, help="Let others see file: URLs, and so the paths of your files."
)
