"""A file's readings as `extract` prints them. This runs in a worker."""

import io
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

from pyoxigraph import RdfFormat, Triple, serialize

from hub.catalog.terms import Statement
from hub.catalog.triples.links import describe_links
from hub.catalog.triples.structure import describe_structure
from hub.catalog.triples.tables import describe_tables
from hub.cli.structure_view import add_structure, structure_json
from hub.cli.terminal import printable
from hub.ingesting.files import File
from hub.vocabulary import PREFIXES
from ingest.reading import Reading
from ingest.structure.document import Document

if TYPE_CHECKING:
    from rich.tree import Tree

_UNLIMITED = 10_000


@dataclass(frozen=True)
class Shown:
    text: str = ""
    errors: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def show_file(file: File, format: str, terminal_width: int | None) -> Shown:
    from ingest.readers.formats import recognise  # only workers need the readers

    content = file.content
    if not (reader := recognise(content)):
        return Shown(notes=("skipped: it is of no kind that metahub reads",))
    texts: list[str] = []
    errors: list[str] = []
    notes: list[str] = []
    for reading in reader.read(content):
        notes += [f"warning: {warning}" for warning in reading.warnings]
        if reading.error:
            errors.append(f"{reading.url}: {reading.error}")
        elif format == "json":
            texts.append(json.dumps(_json(file, reading), ensure_ascii=False) + "\n")
        elif format == "turtle":
            texts.append(_turtle(reading))
        else:
            texts.append(_drawn(_tree(file, reading), terminal_width))
    return Shown("".join(texts), tuple(errors), tuple(notes))


def _json(file: File, reading: Reading) -> dict[str, object]:
    links = reading.links.links if reading.links else ()
    return {
        "source": printable(file.name),
        "url": reading.url,
        "format": reading.format,
        **structure_json(reading.document or Document()),
        "tables": [asdict(table) for table in reading.tables],
        "link_collection": bool(reading.links and reading.links.is_collection),
        "links": [{"url": link.url, "headings": link.headings} for link in links],
        "declared": {found.syntax: len(found.statements) for found in reading.declarations},
        "warnings": reading.warnings,
    }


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
        add_structure(tree, reading.document)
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
