"""Asking a mirror, or any other SPARQL endpoint."""

import httpx
from pyoxigraph import QueryResultsFormat, RdfFormat, parse, parse_query_results

from hub.errors import BadRequest, HubError
from hub.mirror.graphs import MERGE
from hub.mirror.remote import Remote
from hub.sparql.answers import Answer, write_graph, write_table
from hub.sparql.evaluate import Query
from hub.sparql.formats import Wanted, media_type
from hub.sparql.rows import rows_of
from hub.sparql.tokens import keywords, named_tokens
from hub.vocabulary import MH, PREFIXES, VOID

_PARTS = f"SELECT ?part FROM <{MERGE}> {{ <{MERGE}> {VOID.subset} ?part }}"


def query_remote(remote: Remote, query: Query, megabytes: float) -> Answer:
    """On a mirror, the default graph is the same as at home."""
    named = list(named_tokens(query.sparql, PREFIXES))
    parts = [
        row["part"] for row in rows_of(_asked(remote, _PARTS, [], Wanted(), megabytes).body)[1]
    ]
    if parts and any(iri == MH.search.value for _, iri in named):
        raise BadRequest("mh:search needs the hub's own index, which a mirror does not have")
    used = {token[0].partition(":")[0] for token, iri in named if iri}
    prologue = "".join(f"PREFIX {p}: <{iri}> " for p, iri in PREFIXES.items() if p in used)
    has_own_dataset = "FROM" in keywords(query.sparql)
    return _asked(
        remote, prologue + query.sparql, [] if has_own_dataset else parts, query.wanted, megabytes
    )


def _asked(
    remote: Remote, sparql: str, graphs: list[str], wanted: Wanted, megabytes: float
) -> Answer:
    is_graph = not {"CONSTRUCT", "DESCRIBE"}.isdisjoint(keywords(sparql))
    response = remote.send(
        "POST",
        data={"query": sparql, "default-graph-uri": graphs},
        headers={"Accept": "text/turtle" if is_graph else media_type("json")},
    )
    _refuse_partial(response)
    try:
        if is_graph:
            triples = (quad.triple for quad in parse(response.content, RdfFormat.TURTLE))
            return write_graph(triples, wanted, megabytes)
        return write_table(
            parse_query_results(response.content, QueryResultsFormat.JSON), wanted, megabytes
        )
    except SyntaxError as error:
        raise HubError(f"{remote.url} gave no SPARQL answer: {error.msg}") from None


def _refuse_partial(response: httpx.Response) -> None:
    """Virtuoso cuts an answer off with status 200, and says so only in a header."""
    if rows := response.headers.get("X-SPARQL-MaxRows"):
        raise HubError(f"the endpoint stopped at {rows} rows: page the query, or raise its limit")
    if response.headers.get("X-SQL-State") == "S1TAT":
        raise HubError("the endpoint ran out of time, and gave only a part of the answer")
