"""`push` and `query --endpoint`, against real Virtuoso."""

import shutil

import httpx
import pytest

from hub.mirror.query import query_remote
from hub.mirror.remote import Remote
from hub.sparql.evaluate import Query
from hub.sparql.library import Library
from hub.sparql.rows import rows_of
from tests.support.hubs import BASE, LIBRARY
from tests.support.programs import program
from tests.support.virtuoso import LOGIN, running_virtuoso

ARGUMENTS = {
    "doc": f"{LIBRARY}reports/tide-pools.md",
    "aspect": "marine biology",
    "item": "battery A",
    "attribute": "capacity",
}
FILTERS = {"creator": "Ann Lee", "from": "2022", "to": "2024-03", "aspect": "marine biology"}


class Mirror:
    def __init__(self, hub, virtuoso):
        self.hub = hub
        self.store, self.endpoint = (
            f"{virtuoso.url}/sparql-graph-crud-auth",
            f"{virtuoso.url}/sparql",
        )

    def push(self, *options, status=0):
        return self.hub.command(
            "push", self.store, *options, status=status, no_proxy="*", **LOGIN
        ).stderr

    def select(self, sparql):
        with Remote(self.endpoint) as remote:
            return rows_of(query_remote(remote, Query(sparql), 16).body)[1]

    def by_hand(self, method, graph, **more):
        auth = httpx.DigestAuth(*LOGIN.values())
        return httpx.request(
            method, self.store, params={"graph": graph}, auth=auth, trust_env=False, **more
        )


@pytest.fixture(scope="module")
def mirror(examples, new_hub, tmp_path_factory):
    program("virtuoso-t")
    shutil.copytree(examples.path, (hub := new_hub()).path)
    with running_virtuoso(tmp_path_factory.mktemp("virtuoso")) as virtuoso:
        mirror = Mirror(hub, virtuoso)
        mirror.push()
        yield mirror


@pytest.mark.parametrize("saved", Library().all()[0], ids=lambda saved: saved.name)
def test_saved_queries_give_the_same_answers_as_at_home(mirror, saved):
    required = {p.name: ARGUMENTS[p.name] for p in saved.parameters.values() if p.must_be_given}
    if saved.name.startswith("table") and "doc" in required:
        required["doc"] = f"{LIBRARY}catalogue/batteries.pdf"
    filters = {name: value for name, value in FILTERS.items() if name in saved.parameters}
    for parameters in (required, required | filters):
        sparql = saved.bind(parameters)
        assert mirror.select(sparql) == mirror.hub.select(sparql)


def test_a_graph_variable_ranges_over_the_hubs_own_graphs(mirror):
    sparql = (
        "SELECT ?g (COUNT(*) AS ?n) { GRAPH ?g { ?s dc:title ?o } } GROUP BY ?g ORDER BY STR(?g)"
    )
    assert mirror.select(sparql) == mirror.hub.select(sparql) != []


def test_the_command_asks_the_mirror_and_refuses_a_cut_off_answer(mirror, hub):
    asked = "query", "documents", "-p", "creator=佐藤美咲", "-p", "limit=1"
    there = hub.command(*asked, "--endpoint", mirror.endpoint, no_proxy="*")
    assert there.stdout == mirror.hub.command(*asked).stdout
    everything = "query", "SELECT * { ?s ?p ?o . ?doc mh:year 2024 }", "--endpoint", mirror.endpoint
    assert "stopped at 1000 rows" in hub.command(*everything, status=1, no_proxy="*").stderr


def test_only_what_changed_is_sent_and_only_its_own_graphs_are_touched(mirror):
    theirs, turtle = f"{BASE}theirs.ttl", {"Content-Type": "text/turtle"}
    mirror.by_hand(
        "PUT", theirs, content='<urn:a> <urn:b> "kept" .', headers=turtle
    ).raise_for_status()
    assert "sent" not in mirror.push()

    mirror.hub.ingest(
        {"ours.ttl": '<> dc:title "Ours" .', "theirs.ttl": '<urn:a> <urn:b> "lost" .'}
    )
    foreign, summary = mirror.push(status=1).splitlines()
    assert foreign.startswith(f"{theirs}: the server has a graph")
    assert int(summary.split()[1]) <= 3 + 4 + 1  # named graphs, parts of the merge, the listing
    assert mirror.select(f"SELECT ?t {{ <{BASE}ours.ttl> mh:title ?t }}") == [{"t": "Ours"}]

    mirror.hub.remove("ours.ttl", "theirs.ttl")
    assert "3 deleted" in mirror.push()
    assert mirror.by_hand("GET", f"{BASE}ours.ttl").status_code == 404
    assert "kept" in mirror.by_hand("GET", theirs).text
    count = "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }"
    assert mirror.select(count) == mirror.hub.select(count)


def test_another_hubs_mirror_and_wrong_credentials_are_refused(mirror, examples, new_hub):
    shutil.copytree(examples.path, (other := new_hub()).path)
    assert (
        "mirror of another hub"
        in other.command("push", mirror.store, status=1, no_proxy="*", **LOGIN).stderr
    )
    assert (
        "METAHUB_REMOTE_USER" in other.command("push", mirror.store, status=1, no_proxy="*").stderr
    )
    in_url = other.command("push", mirror.store.replace("//", "//dba:secret@"), status=1).stderr
    assert "METAHUB_REMOTE_USER" in in_url and "secret" not in in_url
