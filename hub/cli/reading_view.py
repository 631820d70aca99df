"""A reading as `extract` prints it. This runs in a worker."""

import io
import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pyoxigraph import RdfFormat, Triple, serialize

from hub.api.extraction import extraction_of
from hub.catalog.alone import record_alone
from hub.catalog.terms import Statement
from hub.catalog.triples.links import describe_links
from hub.catalog.triples.structure import describe_structure
from hub.catalog.triples.tables import describe_tables
from hub.cli.structure_view import add_structure
from hub.cli.terminal import printable
from hub.ingesting.files import File
from hub.vocabulary import PREFIXES
from ingest.reading import Reading

if TYPE_CHECKING:
    from rich.tree import Tree

_UNLIMITED = 10_000


def show(format: str, terminal_width: int | None, file: File, reading: Reading) -> str:
    if format == "json":
        found = extraction_of(file, reading)
        return (
            json.dumps({**found, "source": printable(found["source"])}, ensure_ascii=False) + "\n"
        )
    return _turtle(reading) if format == "turtle" else _drawn(_tree(file, reading), terminal_width)


def _inferred(reading: Reading) -> Iterator[Statement]:
    if reading.document:
        yield from describe_structure(reading.url, reading.document)
    yield from describe_tables(reading.url, reading.tables)
    if reading.links:
        yield from describe_links(reading.url, reading.links)


def _turtle(reading: Reading) -> str:
    triples = [Triple(*statement) for statement in _inferred(reading)]
    prefixes = {name: PREFIXES[name] for name in ("dc", "dcterms", "ds", "mh", "rdf", "xsd")}
    return (serialize(triples, format=RdfFormat.TURTLE, prefixes=prefixes) or b"").decode()


def _tree(file: File, reading: Reading) -> "Tree":
    from rich.text import Text
    from rich.tree import Tree

    name = file.name if reading.url == file.url else reading.url
    tree = Tree(Text.assemble((printable(name), "bold"), (f"  {reading.format}", "dim")))
    if reading.document:
        add_structure(tree, reading.document, record_alone(reading))
    for table in reading.tables:
        size = f"{len(table.rows)} rows, {table.orientation}"
        tree.add(Text(printable(f"table: {table.caption or 'no caption'} ({size})")))
    if reading.links and reading.links.is_collection:
        tree.add(Text(f"link collection: {len(reading.links.links):,} links"))
    for declaration in reading.declarations:
        tree.add(Text(f"declared: {len(declaration.statements):,} triples ({declaration.syntax})"))
    return tree


def _drawn(tree: "Tree", terminal_width: int | None) -> str:
    from rich.console import Console

    out = io.StringIO()
    Console(
        file=out, width=terminal_width or _UNLIMITED, force_terminal=bool(terminal_width)
    ).print(tree)
    return out.getvalue()
