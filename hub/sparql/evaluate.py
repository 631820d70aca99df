"""Evaluating a query. It may take any time or memory, or crash: call this in a worker only."""

from dataclasses import dataclass, field
from pathlib import Path

from pyoxigraph import NamedNode, QueryBoolean, QuerySolutions, QueryTriples, Store

from hub.errors import BadRequest
from hub.sparql.answers import Answer, write_graph, write_table
from hub.sparql.formats import Wanted
from hub.sparql.guard import refuse_service
from hub.sparql.mistakes import explain
from hub.store.generations import Generation
from hub.store.overlay import overlay
from hub.vocabulary import PREFIXES


@dataclass(frozen=True)
class Query:
    sparql: str
    wanted: Wanted = field(default_factory=Wanted)
    base: str | None = None
    default_graphs: tuple[str, ...] = ()
    named_graphs: tuple[str, ...] = ()
    extra: bytes = b""
    """N-Triples that are in the default graph for this query alone."""


def evaluate(generation: Generation, megabytes: float, query: Query, scratch: str = "") -> Answer:
    """`scratch` is an empty folder, which only a query with extra triples needs."""
    store = overlay(generation, query.extra, Path(scratch)) if query.extra else generation.store
    try:
        result = _result(store, query)
        if isinstance(result, QueryTriples):
            return write_graph(result, query.wanted, megabytes)
        return write_table(result, query.wanted, megabytes)
    except SyntaxError as error:
        raise BadRequest(explain(query.sparql, error)) from None
    except RuntimeError as error:  # such as an unknown function
        raise BadRequest(str(error)) from None


def _result(store: Store, query: Query) -> QuerySolutions | QueryBoolean | QueryTriples:
    refuse_service(query.sparql, query.base)
    if not (query.default_graphs or query.named_graphs):
        return store.query(query.sparql, base_iri=query.base, prefixes=PREFIXES)
    # A dataset in the request is the whole dataset: what it does not name is left out.
    return store.query(
        query.sparql,
        base_iri=query.base,
        prefixes=PREFIXES,
        default_graph=[graph_name(name) for name in query.default_graphs],
        named_graphs=[graph_name(name) for name in query.named_graphs],
    )


def graph_name(iri: str) -> NamedNode:
    try:
        return NamedNode(iri)
    except ValueError as error:
        raise BadRequest(f"{iri!r} is not an absolute IRI: {error}") from None
