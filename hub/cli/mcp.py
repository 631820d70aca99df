"""`metahub mcp`: serve agents."""

from importlib.util import find_spec
from pathlib import Path

import click

from hub.api.opening import open_folder
from hub.cli.options import hub_option, limit_option
from hub.cli.terminal import report
from hub.errors import HubError
from hub.sparql.engine import Engine, Limits


@click.command()
@limit_option("--timeout", "SECONDS", Limits.timeout, "The time that a query may take.")
@limit_option("--max-memory", "MB", Limits.max_memory, "The memory of a worker.", whole=True)
@limit_option("--max-result", "MB", Limits.max_result, "The size of an answer, before it is cut.")
@hub_option
def mcp(timeout: float, max_memory: int, max_result: float, hub: Path) -> None:
    """Serve agents by the Model Context Protocol, on standard input and output. Read-only."""
    if not find_spec("mcp"):
        raise HubError("this needs the extra `mcp`: in the project's folder, pip install '.[mcp]'")
    from hub.agents.server import serve_on_stdio

    with Engine(open_folder(hub, report), Limits(timeout, max_memory, max_result)) as engine:
        serve_on_stdio(engine)
