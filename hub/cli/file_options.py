"""The options that say where files are published."""

from pathlib import Path

import click

from hub.errors import BadRequest
from hub.ingesting.url_map import read_url_map
from ingest.urls import absolute


def _base(_: click.Context, __: click.Parameter, given: str | None) -> str | None:
    if given is None:
        return None
    url = absolute(given)
    if not url or "?" in url or "#" in url or not absolute("file", url):
        raise click.BadParameter("give the URL of a folder, such as https://example.org/docs/")
    return url if url.endswith("/") else f"{url}/"


def _url_map(_: click.Context, __: click.Parameter, given: Path | None) -> dict[str, str]:
    try:
        return read_url_map(given) if given else {}
    except BadRequest as error:
        raise click.BadParameter(str(error)) from error


base_option = click.option("--base", metavar="URL", callback=_base, help="The URL of the folder.")
url_map_option = click.option(
    "--url-map",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    callback=_url_map,
    help="URLs for some or all files: tab-separated, under the header file, url.",
)
