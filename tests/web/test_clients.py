"""Real clients, over a real socket."""

import subprocess

import pytest
import rdflib
import SPARQLWrapper as wrapper  # noqa: N813
from rdflib.plugins.stores.sparqlstore import SPARQLStore

from hub.sparql.library import shipped_query
from tests.support.hubs import LIBRARY
from tests.support.programs import program

TITLE = "A Year in the Tide Pools"
DOCUMENTS = shipped_query("documents").bind(
    {"creator": "Ann Lee", "from": "2024", "aspect": "marine biology"}
)
CONSTRUCT = "CONSTRUCT { ?doc dc:title ?title } WHERE { ?doc mh:year 2024 ; mh:title ?title }"

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "ignore::DeprecationWarning")


def ask(demo, query, format, method):
    client = wrapper.SPARQLWrapper(f"{demo.url}/sparql", returnFormat=format)
    client.setMethod(method)
    client.setQuery(query)
    return client.queryAndConvert()


@pytest.mark.parametrize("method", [wrapper.GET, wrapper.POST])
def test_sparqlwrapper_tables(demo, method):
    (row,) = ask(demo, DOCUMENTS, wrapper.JSON, method)["results"]["bindings"]
    assert row["title"]["value"] == TITLE
    assert len(ask(demo, DOCUMENTS, wrapper.XML, method).getElementsByTagName("result")) == 1
    assert ask(demo, DOCUMENTS, wrapper.CSV, method).startswith(b"doc,title,creators,date\r\n")
    assert f'\t"{TITLE}"\t'.encode() in ask(demo, DOCUMENTS, wrapper.TSV, method)
    assert ask(demo, "ASK {}", wrapper.JSON, method)["boolean"] is True


@pytest.mark.parametrize(
    "format", [wrapper.XML, wrapper.RDFXML, wrapper.JSONLD, wrapper.TURTLE, wrapper.N3]
)
def test_sparqlwrapper_graphs(demo, format):
    graph = ask(demo, CONSTRUCT, format, wrapper.GET)
    if isinstance(graph, bytes):
        graph = rdflib.Graph().parse(data=graph, format="n3")
    assert {rdflib.Literal(TITLE), rdflib.Literal("はじめての潮干狩り")} < set(graph.objects())


def test_sparqlwrapper_shows_the_cause_of_an_error(demo):
    with pytest.raises(wrapper.SPARQLExceptions.QueryBadFormed, match="the prefix foo: is unknown"):
        ask(demo, "ASK { ?s foo:p ?o }", wrapper.JSON, wrapper.GET)


@pytest.mark.parametrize("method", ["GET", "POST", "POST_FORM"])
def test_rdflib_dataset(demo, method):
    dataset = rdflib.Dataset(SPARQLStore(f"{demo.url}/sparql", method=method))
    assert [str(row.title) for row in dataset.query(DOCUMENTS)] == [TITLE]
    assert len(dataset.query(CONSTRUCT).graph) == 3
    doc, title = (
        rdflib.URIRef(f"{LIBRARY}reports/tide-pools.md"),
        rdflib.URIRef("urn:metahub:ns#title"),
    )
    assert list(dataset.objects(doc, title)) == [rdflib.Literal(TITLE)]


def test_rdflib_store_as_one_graph(demo):
    store = SPARQLStore(f"{demo.url}/sparql")
    catalog = rdflib.Graph(store, identifier=f"{LIBRARY}catalog.ttl")
    assert len(catalog) == len(list(catalog)) > 10
    assert catalog.identifier in list(store.contexts())


def test_curl(demo):
    command = [
        program("curl"),
        "-sS",
        "--noproxy",
        "*",
        "--compressed",
        f"{demo.url}/sparql",
        "-d",
        "format=csv",
    ]
    output = subprocess.check_output(
        [*command, "--data-urlencode", f"query={DOCUMENTS}"], text=True
    )
    assert output.splitlines()[1:] == [f"{LIBRARY}reports/tide-pools.md,{TITLE},Ann Lee,2024-03-14"]
