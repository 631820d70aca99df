"""Writing an answer, whole or not at all."""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Any

from pyoxigraph import (
    QueryBoolean,
    QueryResultsFormat,
    QuerySolutions,
    QueryTriples,
    RdfFormat,
    Triple,
    serialize,
)

from hub.errors import NotAcceptable, OverLimit
from hub.sparql.formats import (
    GRAPH_FORMATS,
    SPREADSHEET,
    SPREADSHEET_FILE,
    TABLE_FORMATS,
    Wanted,
    media_type,
)
from hub.sparql.spreadsheet import csv_lines
from hub.vocabulary import PREFIXES

_NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]|<oxprefix: ")


class ResultTooLarge(OverLimit):
    pass


@dataclass(frozen=True)
class Answer:
    format: str
    body: bytes

    @property
    def media_type(self) -> str:
        return media_type(self.format)


class _Capped(io.BytesIO):
    def __init__(self, megabytes: float) -> None:
        super().__init__()
        self._megabytes = megabytes

    def write(self, data: Any) -> int:
        if self.tell() + len(data) > self._megabytes * 2**20:
            raise ResultTooLarge(f"its result is over the size limit of {self._megabytes:g} MB")
        return super().write(data)


def write_table(result: QuerySolutions | QueryBoolean, wanted: Wanted, megabytes: float) -> Answer:
    if not wanted.table:
        raise NotAcceptable(f"SELECT and ASK are answered as {_offer(TABLE_FORMATS)}")
    out = _Capped(megabytes)
    if wanted.table in (SPREADSHEET, SPREADSHEET_FILE) and isinstance(result, QuerySolutions):
        header = [variable.value for variable in result.variables]
        rows = chain([header], (map(_cell, solution) for solution in result))
        for line in csv_lines(rows, as_file=wanted.table == SPREADSHEET_FILE):
            out.write(line)
    else:
        result.serialize(out, QueryResultsFormat.from_media_type(media_type(wanted.table)))
    return _answer(wanted.table, out.getvalue())


def write_graph(
    triples: Iterable[Triple] | QueryTriples, wanted: Wanted, megabytes: float
) -> Answer:
    if not wanted.graph:
        raise NotAcceptable(f"a graph is given as {_offer(GRAPH_FORMATS)}")
    out = _Capped(megabytes)
    format = RdfFormat.from_media_type(media_type(wanted.graph))
    try:
        serialize(triples, out, format, prefixes=PREFIXES if wanted.graph == "turtle" else None)
    except OSError as error:
        if "does not support" not in str(error):
            raise
        raise NotAcceptable(f"{error}: ask for Turtle") from None
    return _answer(wanted.graph, out.getvalue())


def _answer(format: str, body: bytes) -> Answer:
    """Oxigraph writes XML that is not well-formed, or reads back as other text, without a word."""
    if format not in ("xml", "rdfxml"):
        return Answer(format, body)
    if _NOT_XML.search(body):
        raise NotAcceptable(
            "XML cannot hold a character or a name in this answer: ask for JSON or Turtle"
        )
    return Answer(format, body.replace(b"\r", b"&#13;"))


def _cell(term: Any) -> str:
    return "" if term is None else str(term) if isinstance(term, Triple) else term.value


def _offer(formats: dict[str, tuple[str, ...]]) -> str:
    return ", ".join(f"{name} ({types[0]})" for name, types in formats.items())
