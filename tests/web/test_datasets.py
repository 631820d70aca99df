"""Queries that name their graphs: the default graph is a merge."""

import pytest

A, B, C = (f"https://merge.example/{name}" for name in "abc")
OBJECTS = "SELECT ?o %s { <urn:s> <urn:p> ?o }"


@pytest.fixture(scope="module")
def server(writable):
    for graph, objects in ((A, "1, 2, 3"), (B, "3, 4"), (C, "4")):
        writable.put(graph, f"<urn:s> <urn:p> {objects} .").raise_for_status()
    return writable


@pytest.mark.parametrize(
    ("prologue", "clauses", "expected"),
    [
        ("", f"FROM <{A}> FROM <{B}>", "1234"),
        ("", f"from<{C}>from<{B}>from<{A}>", "1234"),
        ("", f"FROM <{A}> FROM <{C}> FROM <urn:absent>", "1234"),
        ("", f"FROM <{B}> FROM <{C}>", "34"),
        ("", f"FROM <{B}> FROM <{B}>", "34"),
        ("BASE <https://merge.example/> PREFIX m: <>", "FROM m:a FROM <b> # FROM <c>\n", "1234"),
        ("", f"FROM NAMED <{A}> FROM NAMED <{B}>", ""),
    ],
)
def test_a_triple_in_several_graphs_counts_once(server, prologue, clauses, expected):
    assert server.column(f"{prologue} {OBJECTS % clauses}") == list(expected)


def test_so_it_does_in_the_requests_dataset(server):
    count = "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }"
    answer = server.query(count, format="csv", **{"default-graph-uri": [A, B, C]})
    assert answer.text.split() == ["n", "4"]


def test_named_graphs_stay_apart_beside_a_merge(server):
    dataset = f"FROM <{A}> FROM <{B}> FROM NAMED <{B}> FROM NAMED <{C}> FROM NAMED <{C}>"
    assert server.column(f"SELECT ?g {dataset} {{ ?s ?p ?o GRAPH ?g {{ ?s ?p ?o }} }}") == [B, B, C]
    assert server.column(f"SELECT ?g FROM <{A}> FROM <{B}> {{ GRAPH ?g {{ ?s ?p ?o }} }}") == []


def test_a_mistake_is_reported_at_its_place(server):
    answer = server.query(f"SELECT * FROM <{A}>\nFROM ?b {{}}")
    assert (answer.status_code, answer.text[:6]) == (400, "line 2")
