"""`push` and `query --endpoint` against a store on loopback that has other servers' habits."""

import shutil
import threading

import pytest
from pyoxigraph import NamedNode, QueryResultsFormat, RdfFormat, Store
from werkzeug import Request, Response
from werkzeug.serving import make_server

from hub.errors import HubError
from hub.mirror import query as asking
from hub.mirror.push import Pushed, push
from hub.mirror.remote import Remote
from hub.sparql.evaluate import Query
from hub.sparql.rows import rows_of
from tests.support.hubs import BASE

TITLES = "SELECT ?title { ?doc mh:title ?title } ORDER BY ?title"


class OtherStore:
    """Like RDF4J, it answers 200 for a graph that it lacks, and keeps to a request's dataset."""

    def __init__(self):
        self.store, self.queries = Store(), []
        self.challenges, self.scheme, self.refused = [], None, None

    def answer(self, request):
        if self.scheme and getattr(request.authorization, "type", None) != self.scheme:
            return Response(status=401, headers=[("WWW-Authenticate", c) for c in self.challenges])
        if "graph" not in request.args:
            return self._query(request.form)
        graph = NamedNode(request.args["graph"])
        if request.method == "GET":
            triples = self.store.dump(format=RdfFormat.TURTLE, from_graph=graph)
            return Response(b"@prefix a: <urn:a> .\n" + triples, content_type="text/turtle")
        if graph.value == self.refused:
            return Response(status=507)
        if request.method != "POST":
            self.store.remove_graph(graph)
        self.store.load(request.get_data(), RdfFormat.TURTLE, to_graph=graph)
        return Response(status=204)

    def _query(self, form):
        self.queries.append(form["query"])
        names = {"default_graph": "default-graph-uri", "named_graphs": "named-graph-uri"}
        dataset = {ours: [*map(NamedNode, form.getlist(name))] for ours, name in names.items()}
        result = self.store.query(form["query"], **(dataset if any(dataset.values()) else {}))
        return Response(result.serialize(format=QueryResultsFormat.JSON))

    def push(self, hub):
        with Remote(self.url) as remote:
            return dict(push(hub.folder, remote, overwrite=False))

    def select(self, sparql):
        with Remote(self.url) as remote:
            return rows_of(asking.query_remote(remote, Query(sparql), 16).body)[1]


@pytest.fixture
def other(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    other = OtherStore()
    server = make_server("127.0.0.1", 0, Request.application(other.answer))
    other.url = f"http://127.0.0.1:{server.server_port}/"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield other
    server.shutdown()
    server.server_close()


@pytest.fixture
def home(hub):
    hub.ingest({f"{name}.ttl": f'<> dc:title "{name}" ; rdfs:label "x" .' for name in "abc"})
    return hub


def test_an_empty_answer_is_no_graph(other, home, new_hub):
    shutil.copytree(home.path, (second := new_hub()).path)
    other.store.load("<urn:a> <urn:b> 1 .", RdfFormat.TURTLE, to_graph=NamedNode(f"{BASE}c.ttl"))
    outcomes = other.push(home)
    assert outcomes.pop(f"{BASE}c.ttl") is Pushed.FOREIGN
    assert set(outcomes.values()) == {Pushed.SENT}
    assert Pushed.SENT not in other.push(home).values()
    with pytest.raises(HubError, match="another hub"):
        other.push(second)
    other.store.clear()
    assert set(other.push(home).values()) == {Pushed.SENT}


@pytest.mark.parametrize(
    ("challenges", "scheme"),
    [
        (['Bearer realm="a"', 'Basic realm="b"'], "basic"),
        (['Negotiate, Bearer realm="a", error="b", basic realm="c"'], "basic"),
        (['Bearer realm="a", Digest realm="b", nonce="c", qop="auth", Basic realm="d"'], "digest"),
    ],
)
def test_a_way_to_log_in_is_found_among_others(other, monkeypatch, challenges, scheme):
    monkeypatch.setenv("METAHUB_REMOTE_USER", "ann")
    other.challenges, other.scheme = challenges, scheme
    assert other.select("SELECT (1 AS ?n) {}") == [{"n": "1"}]


def test_the_password_is_not_sent_unasked(other, monkeypatch):
    monkeypatch.setenv("METAHUB_REMOTE_USER", "ann")
    other.challenges, other.scheme = ['Bearer realm="a, Basic b"'], "basic"
    with pytest.raises(HubError, match="other credentials"):
        other.select("ASK {}")


def test_named_graphs_and_prefixes_are_as_at_home(other, home, monkeypatch):
    monkeypatch.setattr(asking, "_NAMES_AT_ONCE", 2)
    other.store.load("<urn:a> <urn:b> 1 .", RdfFormat.TURTLE, to_graph=NamedNode("urn:theirs"))
    other.push(home)
    for sparql in (
        "SELECT ?g (COUNT(*) AS ?n) { GRAPH ?g { ?s ?p ?o } } GROUP BY ?g ORDER BY ?g",
        f"PREFIX e: <{BASE}> SELECT ?t {{ ?d mh:title ?t graph e:a.ttl {{ ?d dc:title ?t }} }}",
        "prefix rdfs: <http://purl.org/dc/elements/1.1/> SELECT * { ?d rdfs:title ?t } ORDER BY ?t",
    ):
        assert other.select(sparql) == home.select(sparql) != []
    assert not any("PREFIX rdfs:" in sparql for sparql in other.queries)


def test_half_a_mirror_gives_no_answer(other, home):
    other.push(home)
    home.ingest({"d.ttl": '<> dc:title "d" .'})
    home.remove("a.ttl")
    other.refused = f"{BASE}a.ttl"
    with pytest.raises(HubError, match="507"):
        other.push(home)
    with pytest.raises(HubError, match="push again"):
        other.select(TITLES)
    other.refused = None
    other.push(home)
    assert other.select(TITLES) == home.select(TITLES) != []


def test_a_ledger_does_not_outrank_a_later_push(other, home, new_hub):
    other.push(home)
    shutil.copytree(home.path, (older := new_hub()).path)
    home.ingest({"d.ttl": '<> dc:title "d" .'})
    other.push(home)
    with pytest.raises(HubError, match="changes that this one lacks"):
        other.push(older)
    (stranger := new_hub()).ingest({"e.ttl": '<> dc:title "e" .'})
    with Remote(other.url) as remote:
        list(push(stranger.folder, remote, overwrite=True))
    with pytest.raises(HubError, match="another hub"):
        other.push(home)
    assert other.select(TITLES) == [{"title": "e"}]
