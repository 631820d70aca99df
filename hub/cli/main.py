"""The `metahub` command."""

import errno
from importlib import import_module
from typing import Any

import click

from hub.errors import HubError

COMMANDS = (
    *("ingest", "harvest", "extract", "query", "search", "aspects", "correct", "serve", "mcp"),
    *("status", "remove", "dump", "restore", "backup", "reindex", "push"),
)
"""Each is the function of that name in the module of that name, imported when it is called."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"hub.cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except HubError as error:
            raise click.ClickException(str(error)) from error
        except UnicodeEncodeError as error:
            raise click.UsageError(
                f"an argument is not valid UTF-8: {error.object!a:.80}"
            ) from error
        except OSError as error:
            if error.errno == errno.EPIPE:  # click ends quietly on a closed pipe
                raise
            cause = ": ".join(map(str, filter(None, (error.filename, error.strerror))))
            raise click.ClickException(cause or str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="metahub")
@click.option("--hub", type=click.Path(), help="The hub's folder. It may also follow the command.")
def main(hub: str | None) -> None:
    """A metadata hub: documents by creator, date and aspect, over SPARQL."""
