"""A dump: the named graphs as N-Quads. All else in a hub can be derived from them."""

import codecs
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

from pyoxigraph import NamedNode, Quad, RdfFormat, Store, parse, serialize

from hub.catalog.graphs import CORRECTIONS, source_of
from hub.catalog.loading import Loader
from hub.catalog.sources import stored_source
from hub.catalog.unread import is_unread
from hub.errors import HubError
from hub.store.folder import FORMAT

if TYPE_CHECKING:  # dumping needs no writer, which is slow to import
    from hub.writer import Writer

_HEADING = b"# metahub dump, format "
_LAST_LINE = b"# end of dump\n"
"""N-Quads that are cut off at a line's end still parse, so the end is marked."""
_BATCH = 4 << 20


def write_dump(store: Store, out: IO[bytes]) -> None:
    out.write(_first_line(FORMAT))
    for graph in sorted(store.named_graphs(), key=str):
        serialize(store.quads_for_pattern(None, None, None, graph), out, RdfFormat.N_QUADS)
    out.write(_LAST_LINE)


def restore_dump(writer: "Writer", dump: IO[bytes]) -> None:
    from hub.catalog.format_1 import Format1Graphs  # like the writer, these are slow to import
    from hub.catalog.records.rebuild import SourceGraphs

    if next(writer.store.named_graphs(), None):
        raise HubError("the hub is not empty: restore into a new folder, named by --hub")
    store, comments = Store(writer.spool / "dump"), set[bytes]()
    loader = Loader(store)
    loader.add_quads(_quads(dump, comments))
    loader.flush()
    for graph in store.named_graphs():
        name = source_of(graph.value)
        if graph != CORRECTIONS and not (is_unread(name) or stored_source(store, name)):
            raise HubError(f"this is no dump of a hub, for {graph} has no provenance: use `ingest`")
    writer.adopt((SourceGraphs if _first_line(FORMAT) in comments else Format1Graphs)(store))


def _first_line(format: int) -> bytes:
    return b"%b%d\n" % (_HEADING, format)


def _quads(dump: IO[bytes], comments: set[bytes]) -> Iterator[Quad]:
    """It adds the comments that it meets to the set."""
    known = {_first_line(format) for format in range(1, FORMAT + 1)}
    start = 0
    while lines := dump.readlines(_BATCH):
        if not start and lines[0].startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise HubError("the dump was saved as UTF-16: save it as UTF-8")
        lines[0] = lines[0].removeprefix(codecs.BOM_UTF8)
        marks = {line.rstrip() + b"\n" for line in lines if line.startswith(b"#")}
        comments |= marks
        if any(mark.startswith(_HEADING) for mark in marks - known):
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
    if not start or (comments & known and _LAST_LINE not in comments):
        raise HubError("the dump is cut off: its last line is missing")
