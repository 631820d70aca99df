"""The `metahub` command."""

import click

from hub.cli.extract import extract


@click.group(commands=[extract])
def main() -> None:
    """A metadata hub: documents by creator, date and aspect, over SPARQL."""
