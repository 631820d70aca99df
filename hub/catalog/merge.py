"""The default graph as a real merge of the named graphs: what enters it, and when it leaves."""

from collections.abc import Iterable, Iterator
from typing import Any

from pyoxigraph import NamedNode, Quad, Store, Triple

from hub.catalog.graphs import DEFAULT, inferred_graph, is_written_by_hub, values
from hub.catalog.terms import blank_prefix
from hub.vocabulary import HUB_IRI, MH


def is_forged(terms: Iterable[Any], prefix: str) -> bool:
    """Whether a declared triple uses the hub's terms, or IRIs but those of its own blank nodes.

    If so it is kept, but not merged.
    """
    return any(
        is_forged(term, prefix)
        if type(term) is Triple
        else type(term) is NamedNode
        and term.value.startswith(HUB_IRI)
        and not term.value.startswith(prefix)
        for term in terms
    )


def _merged_triples(store: Store, graph: NamedNode) -> Iterator[Triple]:
    triples = (quad.triple for quad in store.quads_for_pattern(None, None, None, graph))
    if is_written_by_hub(graph.value):
        return triples
    prefix = own_blanks(store, graph)
    return (triple for triple in triples if not is_forged(triple, prefix))


def retract_graph(store: Store, graph: NamedNode) -> None:
    """Remove a graph, and from the merge whatever no other graph gives it."""
    for triple in _merged_triples(store, graph):
        _unmerge(store, triple, graph)
    for quad in store.quads_for_pattern(None, None, None, graph):
        store.remove(quad)  # one by one, since a transaction is held in memory
    store.remove_graph(graph)


def retract(store: Store, triple: Triple, graph: NamedNode) -> None:
    _unmerge(store, triple, graph)
    store.remove(Quad(triple.subject, triple.predicate, triple.object, graph))
    if next(store.quads_for_pattern(None, None, None, graph), None) is None:
        store.remove_graph(graph)


def _unmerge(store: Store, triple: Triple, leaving: NamedNode) -> None:
    terms = triple.subject, triple.predicate, triple.object
    for quad in store.quads_for_pattern(*terms):
        graph = quad.graph_name
        if isinstance(graph, NamedNode) and graph != leaving and _gives(store, graph, triple):
            return
    store.remove(Quad(*terms, DEFAULT))


def _gives(store: Store, graph: NamedNode, triple: Triple) -> bool:
    return is_written_by_hub(graph.value) or not is_forged(triple, own_blanks(store, graph))


def own_blanks(store: Store, graph: NamedNode) -> str:
    return blank_prefix(
        min(values(store, graph, MH.blanksOf, inferred_graph(graph.value)), default=graph.value)
    )
