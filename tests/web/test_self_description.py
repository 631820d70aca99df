import rdflib
from rdflib.namespace import SH, VOID

from hub.sparql.library import Library
from hub.vocabulary import PREFIXES
from tests.support.hubs import LIBRARY
from tests.support.servers import serving

SD, MH = rdflib.Namespace(PREFIXES["sd"]), rdflib.Namespace(PREFIXES["mh"])
EXAMPLES = "SELECT ?comment { ?e a sh:SPARQLExecutable ; rdfs:comment ?comment }"


def fetch(server, path, **parameters):
    response = server.client.get(path, params=parameters).raise_for_status()
    return rdflib.Graph().parse(data=response.text, format="turtle")


def test_a_bare_get_gives_the_service_description(demo):
    assert list(map(str, fetch(demo, "/sparql").objects(None, SD.endpoint))) == [
        f"{demo.url}/sparql"
    ]
    federating = {"Accept": "application/n-quads,application/trig;q=0.95,text/html;q=0.2"}
    assert (
        demo.client.get("/sparql", headers=federating).headers["Content-Type"]
        == "application/n-quads"
    )


def test_void_counts_the_default_graph(demo):
    void = fetch(demo, "/.well-known/void")
    dataset = void.value(None, rdflib.RDF.type, VOID.Dataset)
    assert [str(void.value(dataset, VOID.triples))] == demo.column(
        "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }"
    )
    titled = """SELECT ?n { [] void:class mh:Document ;
        void:propertyPartition [ void:property mh:title ; void:triples ?n ] }"""
    assert demo.column(titled) == demo.column("SELECT (COUNT(*) AS ?n) { ?doc mh:title ?title }")


def test_prefixes_and_examples_are_found_without_a_graph_clause(demo):
    assert demo.column("SELECT ?p { [] sh:prefix ?p ; sh:namespace ?ns }") == sorted(PREFIXES)
    assert demo.column(EXAMPLES) == sorted(saved.summary for saved in Library().all()[0])
    for example in fetch(demo, "/.well-known/sparql-examples").objects(None, SH.select):
        assert demo.query(str(example)).status_code == 200


def test_the_description_is_always_current_and_joins_with_the_data(hub):
    with serving(hub.path) as server:
        classes = "SELECT ?label { [] void:class ?class . ?class rdfs:label ?label }"
        assert (server.column(classes), "Mine" in server.column(EXAMPLES)) == ([], False)
        hub.ingest({"a.ttl": '<urn:a> a <urn:Boat> . <urn:Boat> rdfs:label "boat" .'})
        assert server.column(classes) == ["boat"]
        hub.folder.queries.mkdir()
        (hub.folder.queries / "mine.rq").write_text("#+ summary: Mine\nASK {}")
        assert "Mine" in server.column(EXAMPLES)


def test_a_resource_under_any_spelling(demo):
    graph = fetch(
        demo, "/resource", iri="http://www.library.example/reports/tide-pools.md?utm_id=1"
    )
    doc = rdflib.URIRef(f"{LIBRARY}reports/tide-pools.md")
    assert list(map(str, graph.objects(doc, MH.creator / rdflib.FOAF.name))) == ["Ann Lee"]
    assert rdflib.Literal("marine biology") in graph.objects(
        doc, MH.aspect / MH.keyword / rdflib.SKOS.prefLabel
    )
    assert demo.client.get("/resource?iri=urn:nothing").status_code == 404
    assert demo.client.get("/resource?url=urn:nothing").status_code == 400
