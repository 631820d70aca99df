"""From a saved query's name, a file or SPARQL, to the query that runs."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from hub.api.arguments import Argument, StrPath, path_of, texts_of
from hub.api.caller import checking_arguments
from hub.errors import BadArgument, NoSuchQuery, NotFound
from hub.sparql.answers import Answer
from hub.sparql.engine import Limits
from hub.sparql.evaluate import Query
from hub.sparql.formats import GRAPH_FORMATS, SPREADSHEET, TABLE_FORMATS, Wanted
from hub.sparql.library import Library, read_saved_query
from hub.sparql.planning import plan
from hub.sparql.saved import SavedQuery, parse_saved_query

FORMATS = (*TABLE_FORMATS, *GRAPH_FORMATS)
_SPARQL = re.compile(r"[{<\n]|^(?i:select|ask|construct|describe|clear|drop) ")


def wanted_as(format: str | None) -> Wanted:
    if format is None:
        return Wanted()
    if format not in FORMATS:
        raise BadArgument(f"there is no format {format!r}: give one of {', '.join(FORMATS)}")
    if format in GRAPH_FORMATS:
        return Wanted(None, format)
    return Wanted(SPREADSHEET if format == "csv" else format, None)


def planned(
    what: StrPath,
    parameters: Mapping[str, Argument],
    library: Library,
    wanted: Wanted,
    *,
    has_index: bool = True,
) -> Query:
    given = {name: _only(name, texts) for name, texts in texts_of(parameters).items()}
    asked = _asked(what, library, bool(given))
    if isinstance(asked, str):
        return Query(asked, wanted)
    for name in given.keys() & asked.parameters.keys():
        if has_index and asked.parameters[name].match == "address":
            given[name] = _url_of(given[name])
    with checking_arguments():
        return plan(asked, given, wanted) if has_index else Query(asked.bind(given), wanted)


def remote_answer(endpoint: str, query: Query, limits: Limits) -> Answer:
    from hub.mirror.query import query_remote  # httpx is slow to import
    from hub.mirror.remote import Remote

    with Remote(endpoint, limits.timeout) as remote:
        return query_remote(remote, query, limits.max_result)


def _url_of(document: str) -> str:
    """A local file may be named by its path."""
    if not os.path.isfile(document):  # noqa: PTH113  Path.is_file raises for a long URL
        return document
    from hub.ingesting.files import located

    return located(Path(document)).as_uri()


def _only(name: str, texts: list[str]) -> str:
    if len(texts) != 1:
        raise BadArgument(f"give {name} one value")
    return texts[0]


def _asked(what: StrPath, library: Library, has_parameters: bool) -> SavedQuery | str:
    if isinstance(what, os.PathLike):
        return _from_file(path_of(what), f"there is no file {what}")
    if _SPARQL.search(what):
        return parse_saved_query("the query", what) if has_parameters else what
    try:
        return library.get(what)
    except NotFound as error:
        return _from_file(path_of(what), str(error))


def _from_file(path: Path, complaint: str) -> SavedQuery:
    if not path.is_file():
        raise NoSuchQuery(complaint) from None
    return read_saved_query(path)
