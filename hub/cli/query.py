"""`metahub query`: run a saved or an ad hoc query."""

import re
import sys
from pathlib import Path

import click

from hub.cli.options import hub_option, limit_option
from hub.cli.terminal import print_table, report
from hub.errors import BadRequest, HubError, NotFound
from hub.sparql.answers import Answer
from hub.sparql.checking import checked
from hub.sparql.engine import Engine, Limits
from hub.sparql.evaluate import Query
from hub.sparql.formats import GRAPH_FORMATS, SPREADSHEET, TABLE_FORMATS, Wanted
from hub.sparql.library import Library, as_text, read_saved_query
from hub.sparql.planning import plan
from hub.sparql.rows import rows_of
from hub.sparql.saved import SavedQuery, parse_saved_query
from hub.store.folder import HubFolder

_SPARQL = re.compile(r"[{<\n]|^(?i:select|ask|construct|describe|clear|drop) ")
_FORMATS = ["table", *TABLE_FORMATS, *GRAPH_FORMATS]


@click.command()
@click.argument("what", metavar="[NAME|FILE|SPARQL]", required=False)
@click.option("-p", "--parameter", "pairs", metavar="NAME=VALUE", multiple=True)
@click.option("--format", type=click.Choice(_FORMATS), default="table", show_default=True)
@click.option("--endpoint", metavar="URL", help="Ask this SPARQL endpoint, and not the hub.")
@limit_option("--timeout", "SECONDS", 300, "The time that the query may take.")
@limit_option("--max-memory", "MB", 4096, "The memory that it may take.", whole=True)
@limit_option("--max-result", "MB", 1024, "The size that its result may have.")
@hub_option
def query(
    what: str | None,
    pairs: tuple[str, ...],
    format: str,
    endpoint: str | None,
    timeout: float,
    max_memory: int,
    max_result: float,
    hub: Path,
) -> None:
    """Run a saved query, a file or SPARQL (- reads it). Alone, list the saved queries."""
    if what is None:
        _list(HubFolder(hub))
        return
    asked, wanted = _asked(what, Library(HubFolder(hub)), bool(pairs)), _wanted(format)
    try:
        if isinstance(asked, str):
            planned = Query(asked, wanted)
        elif endpoint:  # a plan may use the index, which only the hub has
            planned = Query(asked.bind(_parameters(pairs)), wanted)
        else:
            planned = plan(asked, _parameters(pairs), wanted)
    except BadRequest as error:
        raise click.UsageError(str(error)) from None
    limits = Limits(timeout, max_memory, max_result)
    answer = (
        _remote_answer(endpoint, planned, limits) if endpoint else _answer(hub, planned, limits)
    )
    if format == "table" and answer.format == "json":
        names, rows = rows_of(answer.body)
        print_table(names, (list(row.values()) for row in rows))
    else:
        click.echo(answer.body, nl=not answer.body.endswith(b"\n") and bool(answer.body))


def _list(folder: HubFolder) -> None:
    with Engine(folder, Limits()) as engine:
        queries, broken = checked(Library(folder), engine)
    rows = []
    for saved in queries:
        own = [p for p in saved.parameters.values() if p.name not in ("limit", "offset")]
        names = " ".join(p.name if p.required else f"[{p.name}]" for p in own)
        rows.append((saved.name, names, saved.summary))
    print_table(("name", "parameters", "summary"), rows)
    for line in broken:
        report(line)


def _parameters(pairs: tuple[str, ...]) -> dict[str, str]:
    parameters: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals or name in parameters:
            raise click.BadParameter(f"give each once, as name=value: {pair!r}", param_hint="-p")
        parameters[name] = value
    return parameters


def _asked(what: str, library: Library, has_parameters: bool) -> SavedQuery | str:
    if what == "-":
        what = as_text(sys.stdin.buffer.read())
    if _SPARQL.search(what):
        return parse_saved_query("the query", what) if has_parameters else what
    try:
        return library.get(what)
    except NotFound as error:
        if not Path(what).is_file():
            raise HubError(f"{error} (`metahub query` lists them)") from None
        return read_saved_query(Path(what))


def _answer(hub: Path, query: Query, limits: Limits) -> Answer:
    with Engine(HubFolder.open(hub), limits) as engine:
        return engine.query(query)


def _remote_answer(endpoint: str, query: Query, limits: Limits) -> Answer:
    from hub.mirror.query import query_remote  # httpx is slow to import
    from hub.mirror.remote import Remote

    with Remote(endpoint, limits.timeout) as remote:
        return query_remote(remote, query, limits.max_result)


def _wanted(format: str) -> Wanted:
    if format == "table":
        return Wanted()
    if format in GRAPH_FORMATS:
        return Wanted(None, format)
    return Wanted(SPREADSHEET if format == "csv" else format, None)
