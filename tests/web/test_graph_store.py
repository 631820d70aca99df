"""The Graph Store Protocol: a written graph is a source like any other."""

import pytest
import rdflib
from rdflib.compare import isomorphic

from hub.writer import Writer
from tests.support.hubs import BASE, TURTLE_PREFIXES
from tests.support.servers import AUTHORISED, TOKEN, serving

WORK = TURTLE_PREFIXES + '<{0}> dc:title "{1}" ; dc:creator [ foaf:name "Ann Lee" ] .'


def graph_of(turtle):
    return rdflib.Graph().parse(data=turtle, format="turtle")


def get(server, graph):
    return server.client.get("/store", params={"graph": graph})


def test_records_follow_a_put_and_a_delete(writable):
    title = "SELECT ?t { <urn:put> mh:title ?t ; mh:byline 'Ann Lee' }"
    assert writable.put("urn:g:put", WORK.format("urn:put", "One")).status_code == 201
    assert writable.column(title) == ["One"]
    assert writable.put("urn:g:put", WORK.format("urn:put", "Two")).status_code == 204
    assert writable.column(title) == ["Two"]
    statuses = [
        writable.client.delete("/store?graph=urn:g:put", headers=AUTHORISED).status_code
        for _ in "12"
    ]
    assert (statuses, writable.column(title)) == ([204, 404], [])
    assert get(writable, "urn:g:put").status_code == 404


def test_a_post_adds_and_blank_nodes_come_back_blank_and_apart(writable):
    first, second = WORK.format("urn:a", "A"), WORK.format("urn:b", "B")
    assert writable.put("urn:g:post", first, "POST").status_code == 201
    assert writable.put("urn:g:post", second, "POST").status_code == 204
    assert isomorphic(graph_of(get(writable, "urn:g:post").text), graph_of(first + second))


@pytest.mark.parametrize("path", ["/store", "/store?default"])
def test_a_post_without_a_name_makes_a_graph(writable, path):
    files = {"file": ("a.ttl", "<urn:a> <urn:b> 1 .")}
    made = writable.client.post(path, files=files, headers=AUTHORISED)
    assert made.status_code == 201
    assert len(graph_of(writable.client.get(made.headers["Location"]).text)) == 1


@pytest.mark.parametrize("format", ["xml", "json-ld", "nt", "trig", "n3"])
def test_every_syntax(writable, format):
    type = {"xml": "application/rdf+xml", "json-ld": "application/ld+json", "nt": "text/plain",
            "trig": "application/trig", "n3": "text/n3"}[format]  # fmt: skip
    graph = graph_of(WORK.format("urn:syntax", "会議"))
    assert (
        writable.put(f"urn:g:{format}", graph.serialize(format=format), type=type).status_code
        == 201
    )
    assert isomorphic(graph_of(get(writable, f"urn:g:{format}").text), graph)


@pytest.mark.parametrize("body", ["", "@prefix a: <urn:a> .", "# nothing"])
def test_an_empty_graph_exists(writable, body):
    assert writable.put("urn:g:empty", body).is_success
    assert (
        get(writable, "urn:g:empty").status_code,
        len(graph_of(get(writable, "urn:g:empty").text)),
    ) == (200, 0)


@pytest.mark.parametrize(
    ("graph", "body", "type", "status", "message"),
    [
        ("urn:g:kept", "<urn:a> <urn:b> 2 .\n<urn:a> <urn:b> .", "text/turtle", 400, "line 2"),
        ("urn:g:kept", "<html><p>Hello</p></html>", "text/turtle", 400, "not stored"),
        (
            "urn:g:kept",
            '{"@context": "http://context.example/", "a": 1}',
            "application/ld+json",
            400,
            "context",
        ),
        ("urn:g:kept", "<urn:a> <urn:b> 2 .", "image/png", 415, "text/turtle"),
        ("urn:g:kept", '{"title": "plain JSON"}', "application/ld+json", 400, "gives no triple"),
        ("no iri", "", "text/turtle", 400, "IRI"),
        ("urn:metahub:corrections", "", "text/turtle", 409, "the hub's own"),
    ],
)
def test_a_bad_write_changes_nothing(writable, graph, body, type, status, message):
    writable.put("urn:g:kept", "<urn:a> <urn:b> 1 .")
    response = writable.put(graph, body, type=type)
    assert (response.status_code, message in response.text) == (status, True), response.text
    assert writable.column("SELECT ?n FROM <urn:g:kept> { ?s ?p ?n }") == ["1"]


def test_the_default_graph_can_be_read_and_not_replaced(writable):
    writable.put("urn:g:default", "<urn:merged> <urn:b> 1 .")
    assert "<urn:merged>" in writable.client.get("/store?default").text
    assert writable.client.delete("/store?default", headers=AUTHORISED).status_code == 405


@pytest.mark.parametrize("offered", ["", "Bearer wrong", f"Basic {TOKEN}", f"Bearer {TOKEN}x"])
def test_writes_need_the_token_which_is_never_logged(writable, offered):
    for method in ("PUT", "POST", "DELETE"):
        response = writable.client.request(
            method, "/store?graph=urn:g", headers={"Authorization": offered}
        )
        assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert "DELETE /store 401" in writable.log
    assert TOKEN not in writable.log


def test_writes_are_off_without_a_token(demo):
    response = demo.client.put("/store?graph=urn:g", headers={"Authorization": "Bearer"})
    assert (response.status_code, "METAHUB_TOKEN" in response.text) == (403, True)


def test_writes_beside_ingest(hub):
    with serving(hub.path, "--write-wait", 0.2) as server:
        assert server.put(f"{BASE}written.ttl", "<urn:a> <urn:n> 1 .").status_code == 201
        hub.write({"file.ttl": "<urn:a> <urn:n> 2 .", "written.ttl": "<urn:a> <urn:n> 3 ."})
        refusal = hub.command("ingest", hub.files, "--base", BASE, status=1).stderr
        assert "was written through /store" in refusal
        assert server.column("SELECT ?n { <urn:a> <urn:n> ?n }") == ["1", "2"]
        assert server.put(f"{BASE}file.ttl", "").status_code == 409
        with Writer(hub.folder):
            waited = server.put("urn:g", "")
            assert server.column("SELECT ?n { <urn:a> <urn:n> ?n }") == ["1", "2"]
        assert (waited.status_code, waited.headers["Retry-After"]) == (503, "5")


def test_a_put_is_read_in_its_charset(writable):
    headers = {**AUTHORISED, "Content-Type": "text/turtle; charset=iso-8859-15"}
    body = WORK.format("urn:fare", "€5").encode("iso-8859-15")
    writable.client.put("/store?graph=urn:g:fare", content=body, headers=headers)
    assert writable.column("SELECT ?t { <urn:fare> mh:title ?t }") == ["€5"]
