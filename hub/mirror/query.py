"""Asking a mirror, or any other SPARQL endpoint."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import httpx
from pyoxigraph import Literal, QueryResultsFormat, RdfFormat, parse, parse_query_results

from hub.errors import BadRequest, HubError
from hub.mirror.graphs import MERGE, NAMED_GRAPH
from hub.mirror.remote import Remote
from hub.sparql.answers import Answer, write_graph, write_table
from hub.sparql.evaluate import Query
from hub.sparql.formats import Wanted, media_type
from hub.sparql.rows import rows_of
from hub.sparql.tokens import Token, keywords, named_tokens, tokens
from hub.vocabulary import MH, PREFIXES, VOID
from ingest.urls import absolute

_PARTS = f"""SELECT ?part FROM <{MERGE}> {{
  {{ <{MERGE}> a {VOID.Dataset} }} UNION {{ <{MERGE}> {VOID.subset} ?part }}
}}"""
_NAMES_AT_ONCE = 500
"""Fewer than the rows at which a server is likely to cut an answer off."""


def query_remote(remote: Remote, query: Query, megabytes: float) -> Answer:
    """On a mirror, the dataset is the same as at home."""
    named = list(named_tokens(query.sparql, PREFIXES))
    parts = _parts(remote, megabytes)
    if parts and any(iri == MH.search.value for _, iri in named):
        raise BadRequest("mh:search needs the hub's own index, which a mirror does not have")
    dataset = {}
    if parts and "FROM" not in keywords(query.sparql):
        dataset = {
            "default-graph-uri": parts,
            "named-graph-uri": _named_graphs(remote, named, megabytes),
        }
    sparql = _prologue(query.sparql) + query.sparql
    answer = _asked(remote, sparql, dataset, query.wanted, megabytes)
    if parts:
        _parts(remote, megabytes)  # a push may have begun meanwhile
    return answer


def _prologue(sparql: str) -> str:
    """The hub's prefixes that the query uses and does not declare."""
    words = [token[0] for token in tokens(sparql) if token.lastgroup == "word"]
    used = {word.partition(":")[0] for word in words if ":" in word}
    own = {name.rstrip(":") for word, name in pairwise(words) if word.upper() == "PREFIX"}
    return "".join(f"PREFIX {p}: <{iri}> " for p, iri in PREFIXES.items() if p in used - own)


def _parts(remote: Remote, megabytes: float) -> list[str]:
    """There are none if the endpoint is no mirror."""
    listed = _column(remote, _PARTS, megabytes)
    if listed and not any(listed):
        raise HubError("a push to this mirror is under way or was cut off: wait, or push again")
    return [part for part in listed if part]


def _named_graphs(
    remote: Remote, named: Sequence[tuple[Token, str | None]], megabytes: float
) -> list[str]:
    """Those that the query may need. Unless it is told, a server shows all that it has or none."""
    asked = [iri for (word, _), (_, iri) in pairwise(named) if word[0].upper() == "GRAPH"]
    if all(iri and absolute(iri) for iri in asked):
        return sorted({iri for iri in asked if iri and not iri.startswith(MERGE)})
    names: list[str] = []
    while True:
        after = Literal(names[-1] if names else "")
        page = f"""SELECT ?name FROM <{MERGE}> {{
          <{MERGE}> {NAMED_GRAPH} ?name FILTER (STR(?name) > {after})
        }} ORDER BY STR(?name) LIMIT {_NAMES_AT_ONCE}"""
        names += (more := _column(remote, page, megabytes))
        if len(more) < _NAMES_AT_ONCE:
            return names


def _column(remote: Remote, sparql: str, megabytes: float) -> list[str]:
    (name,), rows = rows_of(_asked(remote, sparql, {}, Wanted(), megabytes).body)
    return [row[name] for row in rows]


def _asked(
    remote: Remote, sparql: str, dataset: Mapping[str, list[str]], wanted: Wanted, megabytes: float
) -> Answer:
    is_graph = not {"CONSTRUCT", "DESCRIBE"}.isdisjoint(keywords(sparql))
    response = remote.send(
        "POST",
        data={"query": sparql, **dataset},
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
