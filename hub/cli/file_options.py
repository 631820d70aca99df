"""The options that say where files are published."""

from pathlib import Path

import click

base_option = click.option("--base", metavar="URL", help="The URL of the folder.")
url_map_option = click.option(
    "--url-map",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="URLs for some or all files: tab-separated, under the header file, url.",
)
