"""`metahub mcp`, through the SDK's own client."""

import json
import re
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, MCPError, StdioServerParameters

from hub.agents.tools import MOST_CHARACTERS
from hub.sparql.library import Library
from tests.support.hubs import METAHUB


class Agent:
    def __init__(self, portal, client):
        self._portal, self._client = portal, client

    def tools(self):
        return self._portal.call(self._client.list_tools).tools

    def call(self, tool, **arguments):
        """The answer as data; an error as its text."""
        result = self._portal.call(self._client.call_tool, tool, arguments)
        return result.content[0].text if result.is_error else json.loads(result.content[0].text)


@contextmanager
def connected(hub_path):
    server = StdioServerParameters(
        command=METAHUB, args=["mcp", "--hub", str(hub_path), "--timeout", "3"]
    )
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server)) as client,
    ):
        yield Agent(portal, client)


@pytest.fixture(scope="module")
def agent(examples):
    with connected(examples.path) as agent:
        yield agent


def test_each_saved_query_is_a_tool_and_all_are_read_only(agent):
    tools = agent.tools()
    saved = {saved.name for saved in Library().all()[0]}
    assert {tool.name for tool in tools} == {"search", "schema", "sparql"} | saved
    assert all(tool.annotations.read_only_hint for tool in tools)


def test_from_a_search_to_a_sections_text(agent):
    (hit,) = agent.call("search", q="puffins", creator=["Ann Lee"], to="2022")["documents"]
    results = agent.call("outline", doc=hit["doc"])["rows"][1]
    rows = agent.call("section-text", doc=hit["doc"], position=results["position"])["rows"]
    assert [row["title"] for row in rows] == ["2. Results", "2.1. Kittiwakes", "2.2. Puffins"]
    assert "58 burrows" in rows[2]["text"]


def test_the_schemas_examples_run(agent):
    schema = agent.call("schema")
    assert any(term.startswith("mh:year (of mh:Document): ") for term in schema["terms"])
    rows = agent.call("sparql", query=schema["examples"]["Documents for each year"])["rows"]
    assert {"year": "2021", "documents": "1"} in rows


def test_a_cut_off_answer_says_so_and_a_whole_one_does_not(agent):
    assert "first 2 rows" in agent.call("documents", creator="Ann Lee", limit=2)["cut_off"]
    assert "cut_off" not in agent.call("documents", creator="Ann Lee", limit=3)
    assert "offset=2" in agent.call("search", limit=2)["cut_off"]
    for query in ("SELECT * { ?s ?p ?o }", "CONSTRUCT WHERE { ?s ?p ?o }"):
        answer = agent.call("sparql", query=query)
        assert "LIMIT" in answer["cut_off"]
        assert len(json.dumps(answer, ensure_ascii=False)) < 1.2 * MOST_CHARACTERS
    long = agent.call("sparql", query=f'SELECT ("{"a" * (MOST_CHARACTERS + 7)}" AS ?text) {{}}')
    assert "[cut off: 7 more characters" in long["rows"][0]["text"]


def test_errors_reach_the_model_and_the_limits_hold(agent):
    assert "it takes: creator" in agent.call("documents", author="Ann Lee")
    assert "needs the parameter 'query'" in agent.call("sparql")
    assert "Update is not offered" in agent.call("sparql", query="CLEAR ALL")
    assert "SERVICE is not allowed" in agent.call("sparql", query="ASK { SERVICE <urn:a> {} }")
    runaway = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"
    assert "time limit of 3 s" in agent.call("sparql", query=runaway)


def test_an_unknown_tool_is_an_error_of_the_protocol(agent):
    with pytest.raises(MCPError, match="no tool 'absent'") as raised:
        agent.call("absent")
    assert raised.value.error.code == -32602


def test_any_file_gives_a_tool_with_a_valid_name_of_its_own(hub):
    names = [
        "報告 一覧",
        "報告 目録",
        "my report",
        "my-report",
        "search",
        "saved-search",
        "a" * 200,
    ]
    hub.folder.queries.mkdir(exist_ok=True)
    for name in names:
        (hub.folder.queries / f"{name}.rq").write_text(f'SELECT ("{name}" AS ?n) {{}}', "utf-8")
    with connected(hub.path) as agent:
        tools = {tool.title: tool.name for tool in agent.tools()}
        assert tools["my-report"] == "my-report"
        for name in names:
            assert re.fullmatch(r"[A-Za-z0-9_-]{1,64}", tools[name])
            assert agent.call(tools[name])["rows"] == [{"n": name}]
