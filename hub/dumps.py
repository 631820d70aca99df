"""A dump: the named graphs as N-Quads. All else in a hub can be derived from them."""

import codecs
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

from pyoxigraph import NamedNode, Quad, RdfFormat, Store, parse, serialize

from hub.catalog.graphs import CORRECTIONS, source_of
from hub.catalog.sources import stored_source
from hub.errors import HubError

if TYPE_CHECKING:  # dumping needs no writer, which is slow to import
    from hub.writer import Writer

_FIRST_LINE = b"# metahub dump, format 1\n"
_LAST_LINE = b"# end of dump\n"
"""N-Quads that are cut off at a line's end still parse, so the end is marked."""
_BATCH = 4 << 20


def write_dump(store: Store, out: IO[bytes]) -> None:
    out.write(_FIRST_LINE)
    for graph in sorted(store.named_graphs(), key=str):
        serialize(store.quads_for_pattern(None, None, None, graph), out, RdfFormat.N_QUADS)
    out.write(_LAST_LINE)


def restore_dump(writer: "Writer", dump: IO[bytes]) -> None:
    if next(writer.store.named_graphs(), None):
        raise HubError("the hub is not empty: restore into a new folder, named by --hub")
    writer.adopt(_quads(dump))
    for graph in writer.store.named_graphs():
        if graph != CORRECTIONS and not stored_source(writer.store, source_of(graph.value)):
            raise HubError(f"this is no dump of a hub, for {graph} has no provenance: use `ingest`")


def _quads(dump: IO[bytes]) -> Iterator[Quad]:
    opened = closed = False
    start = 0
    while lines := dump.readlines(_BATCH):
        if not start and lines[0].startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise HubError("the dump was saved as UTF-16: save it as UTF-8")
        lines[0] = lines[0].removeprefix(codecs.BOM_UTF8)
        marks = {line.rstrip() + b"\n" for line in lines if line.startswith(b"#")}
        opened |= _FIRST_LINE in marks
        closed |= _LAST_LINE in marks
        if any(mark.startswith(_FIRST_LINE[:-2]) for mark in marks - {_FIRST_LINE}):
            raise HubError("the dump is of a newer format: upgrade metahub")
        try:
            for quad in parse(b"".join(lines), RdfFormat.N_QUADS):
                if not isinstance(quad.graph_name, NamedNode):
                    raise HubError(
                        "this is no dump of a hub, for a triple has no graph: use `ingest`"
                    )
                yield quad
        except SyntaxError as error:
            raise HubError(f"the dump is damaged at line {start + (error.lineno or 1)}") from error
        start += len(lines)
    if not start or (opened and not closed):
        raise HubError("the dump is cut off: its last line is missing")
