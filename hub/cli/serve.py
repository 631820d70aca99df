"""`metahub serve`: the endpoint and the pages."""

import logging
import os
from pathlib import Path
from typing import Any

import click

from hub.api.opening import open_folder
from hub.cli.options import hub_option, limit_option, show_paths_option
from hub.cli.terminal import report
from hub.sparql.engine import Limits
from hub.store.generations import current
from hub.store.publicity import refuse_paths
from hub.web import server
from hub.web.guards import is_loopback
from hub.web.service import Service, Settings
from ingest.urls import absolute, is_web


def _public_url(_: click.Context, __: click.Parameter, given: str | None) -> str | None:
    url = absolute(given) if given else None
    if given and not (url and is_web(url) and "?" not in url and "#" not in url):
        raise click.BadParameter("give a URL such as https://example.org/hub")
    return url and url.rstrip("/")


def _origins(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> tuple[str, ...]:
    origins = tuple((absolute(origin) or origin).rstrip("/") for origin in given)
    if any(origin != "*" and not (is_web(origin) and origin.count("/") == 2) for origin in origins):
        raise click.BadParameter("give an origin such as https://example.org, or *")
    return origins


@click.command()
@click.option("--host", default=Settings.host, show_default=True)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 picks a free one.",
)
@click.option(
    "--public-url", metavar="URL", callback=_public_url, help="The hub's URL behind a proxy."
)
@click.option(
    "--cors",
    metavar="ORIGIN",
    multiple=True,
    callback=_origins,
    help="Let pages from this origin read the answers.",
)
@click.option("--create", is_flag=True, help="Make an empty hub if there is none.")
@click.option(
    "--access-log/--no-access-log", default=True, help="One line a request, on standard error."
)
@limit_option("--timeout", "SECONDS", Limits.timeout, "The time that a query may take.")
@limit_option("--max-memory", "MB", Limits.max_memory, "The memory of a worker.", whole=True)
@limit_option("--max-result", "MB", Limits.max_result, "The size of an answer.")
@limit_option("--max-query", "MB", Settings.max_query, "The size of a query.")
@limit_option("--max-upload", "MB", Settings.max_upload, "The size of a written graph.")
@limit_option("--workers", "N", Limits.workers, "Queries that run at once.", whole=True)
@limit_option("--max-queue", "N", Limits.max_queue, "Queries that may wait.", whole=True)
@limit_option("--write-wait", "SECONDS", Settings.write_wait, "How long a write waits its turn.")
@click.option(
    "--serve-files/--no-serve-files",
    "serves_files",
    default=None,
    help="Let readers open the files that were ingested.  [default: only on loopback]",
)
@show_paths_option
@hub_option
def serve(hub: Path, port: int, create: bool, show_paths: bool, **options: Any) -> None:
    """Serve the hub, and print its URL. Writes are on only if METAHUB_TOKEN is set."""
    folder = open_folder(hub, report, create=create)
    limits = Limits(**{name: options.pop(name) for name in Limits.__annotations__})
    is_public = bool(options["public_url"] or not is_loopback(options["host"]))
    if options["serves_files"] is None:
        options["serves_files"] = not is_public
    hides_paths = is_public and not show_paths
    if hides_paths:
        refuse_paths(current(folder), give_example=True)
    token = os.environ.get("METAHUB_TOKEN", "").strip()
    settings = Settings(limits, token=token, hides_paths=hides_paths, **options)
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.INFO)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    listener = server.listen(settings.host, port)
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    url = f"http://{host}:{listener.getsockname()[1]}/"
    server.run(Service(folder, settings), listener, ready=lambda: click.echo(url))
