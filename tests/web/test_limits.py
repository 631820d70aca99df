"""A bad query costs one error response."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.servers import serving

JOIN = "{ ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"
RUNAWAY = f"SELECT (COUNT(*) AS ?n) {JOIN}"


def busy_workers(server):
    lines = server.client.get("/metrics").text.splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith("metahub_busy_workers"))


@pytest.fixture(scope="module")
def limited(examples):
    options = "--timeout", 3, "--max-memory", 300, "--max-result", 1, "--max-query", 0.1
    with serving(examples.path, *options, "--max-upload", 0.1) as server:
        yield server


@pytest.mark.parametrize(
    ("query", "message"),
    [
        (RUNAWAY, "time limit of 3 s; narrow it, or raise --timeout"),
        (
            f"SELECT * {JOIN} ORDER BY ?l",
            "memory limit of 300 MB; narrow it, or raise --max-memory",
        ),
        (
            f"SELECT * {JOIN}",
            "size limit of 1 MB; page it with LIMIT and OFFSET, or raise --max-result",
        ),
        (f"CONSTRUCT {{ [] ?b ?f }} {JOIN}", "--max-result"),
        ("ASK " + "{" * 10_000 + "}" * 10_000, "nested too deeply"),
        ("ASK { FILTER(" + "SUBSTR(" * 40 + "''" + ",1)" * 40 + ") }", "--timeout"),
    ],
    ids=["join", "sort", "rows", "triples", "braces", "parser"],
)
def test_a_query_over_a_limit_is_an_error_while_others_are_answered(limited, query, message):
    with ThreadPoolExecutor(1) as thread:
        bad = thread.submit(limited.query, query)
        while not bad.done():
            assert limited.query("SELECT (RAND() AS ?uncached) { ?doc mh:year 2021 }").is_success
            time.sleep(0.05)
    assert (bad.result().status_code, message in bad.result().text) == (500, True), (
        bad.result().text
    )
    assert busy_workers(limited) == 0


def test_large_requests_are_refused_by_name(limited):
    for response, option in (
        (limited.query("ASK {}" + " " * 200_000), "--max-query"),
        (limited.put("urn:g", " " * 200_000), "--max-upload"),
    ):
        assert (response.status_code, f"0.1 MB ({option})" in response.text) == (413, True)


def test_a_full_queue_is_refused_and_the_hub_stays_healthy(examples):
    with (
        serving(examples.path, "--workers", 1, "--max-queue", 1, "--timeout", 2) as server,
        ThreadPoolExecutor(4) as threads,
    ):
        responses = threads.map(server.query, [RUNAWAY] * 4)
        assert server.client.get("/health").status_code == 200
        refused = [
            response for response in responses if "queue is at its limit of 1" in response.text
        ]
        assert [(r.status_code, r.headers["Retry-After"]) for r in refused] == [(503, "5")] * 2
        assert 'metahub_refusals_total{limit="busy"}' in server.client.get("/metrics").text


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "ASK { sErViCe SILENT <URL> {} }",
        "PREFIX m: <URL> ASK { SERVICEm:s{} }",
        "ASK { OPTIONAL { ?s ?p 1SERVICE<URL>{} } }",
        "ASK { BIND (<URL> AS ?u) SERVICE ?u {} }",
        "ASK { FILTER EXISTS { SERVICE #\n <URL> {} } }",
        "ASK { BIND (1<2 AS ?x)SERVICE<URL>{} }",
        "ASK { \\u0053ERVICE <URL> {} }",
        "ASK { SERVIC\\U00000045 <URL> {} }",
        "LOAD <URL>",
        "load silent <URL> into graph <urn:g>",
    ],
)
def test_no_query_makes_a_request(limited, query):
    with socket.create_server(("127.0.0.1", 0)) as mock:
        mock.setblocking(False)
        response = limited.query(query.replace("URL", f"http://127.0.0.1:{mock.getsockname()[1]}/"))
        assert response.status_code == 400
        with pytest.raises(BlockingIOError):
            mock.accept()


def test_a_query_may_mention_the_words(limited):
    assert "SERVICE is not allowed" in limited.query("ASK { SERVICE <urn:a> {} }").text
    query = """PREFIX service: <urn:service:>  # SERVICE <urn:a> {}
        SELECT ?service { VALUES ?service { "SERVICE <urn:a> {} LOAD" service:load sd:Service } }"""
    assert len(limited.column(query)) == 3
