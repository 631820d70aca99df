"""The default graph is a real merge, and no source can write outside its own graph."""

from hub.catalog import loading
from hub.ingesting.outcome import Status
from tests.support.hubs import BASE

A = '<urn:a> dc:title "会議"; <urn:n> 8 .'
TITLE_OF_A = "SELECT ?t { <urn:a> dc:title ?t }"


def test_a_triple_in_two_sources_is_one_row_and_outlives_either(hub):
    hub.ingest({"a.ttl": A, "copy.ttl": A, "c.ttl": '<urn:c> dc:title "c" .'})
    assert hub.column(TITLE_OF_A) == ["会議"]
    assert hub.column(f"SELECT ?t FROM <{BASE}c.ttl> {{ ?s dc:title ?t }}") == ["c"]
    hub.remove("copy.ttl")
    assert hub.column(TITLE_OF_A) == ["会議"]
    hub.remove("a.ttl")
    assert hub.column(TITLE_OF_A) == []


def test_literals_that_the_store_holds_equal_are_one_triple(hub):
    hub.ingest({"a.ttl": "<urn:a> <urn:n> 01 .", "b.ttl": "<urn:a> <urn:n> 1 ."})
    hub.remove("b.ttl")
    assert hub.column("SELECT ?n { <urn:a> <urn:n> ?n }") == ["1"]


def test_a_changed_source_replaces_its_blank_nodes(hub):
    ann = '<urn:a> dc:creator [ foaf:name "Ann" ] .'
    hub.ingest({"a.ttl": ann})
    once = hub.quads()
    assert [outcome.status for outcome in hub.ingest({"a.ttl": ann})] == [Status.UNCHANGED]
    assert hub.quads() == once
    hub.ingest({"a.ttl": ann.replace("Ann", "Bo")})
    assert hub.column("SELECT ?name { ?s foaf:name ?name }") == ["Bo"]


def test_a_source_that_is_loaded_in_many_batches_is_whole(hub, new_hub, monkeypatch):
    files = {"a.ttl": "".join(f'<urn:{n}> dc:title "会議 {n}" .\n' for n in range(40))}
    (at_once := new_hub()).ingest(files)
    monkeypatch.setattr(loading, "_LARGEST_BATCH", 3000)
    monkeypatch.setattr(loading, "_BULK_FROM", 2000)
    hub.ingest(files)
    assert hub.quads() == at_once.quads()


def test_blank_nodes_of_two_sources_stay_apart(hub):
    hub.ingest({"a.ttl": '_:x foaf:name "Ann" .', "b.ttl": '_:x foaf:name "Bo" .'})
    assert len(hub.column("SELECT DISTINCT ?s { ?s foaf:name ?name }")) == 2


def test_triple_terms_are_stored_without_blank_nodes(hub):
    hub.ingest({"a.ttl": '_:x <urn:says> <<( _:x dc:title "t" )>> .'})
    assert hub.column("SELECT ?t { ?x <urn:says> <<( ?x dc:title ?t )>> }") == ["t"]


def test_a_source_can_neither_forge_a_record_nor_take_one_away(hub):
    hub.ingest({"a.ttl": A})
    before = hub.record("urn:a")
    forgery = """
        <urn:a> a mh:Document ; mh:title "会議", "forged" ; mh:address "urn:b" .
        <urn:b> a mh:Document . <urn:metahub:creator:1> foaf:name "forged" .
    """
    (outcome,) = hub.ingest({"forgery.ttl": forgery})
    assert "6 triples use the hub's own terms" in outcome.warnings[0]
    assert hub.column('SELECT ?s { ?s ?p "forged" }') == []
    assert len(hub.column('SELECT ?s { GRAPH ?g { ?s ?p "forged" } }')) == 2
    assert hub.record("urn:b") == {}
    hub.remove("forgery.ttl")
    assert hub.record("urn:a") == before


def test_a_forged_copy_does_not_keep_a_triple_in_the_merge(hub):
    hub.ingest({"a.ttl": '[] foaf:name "Ann" .'})
    (blank,) = hub.column("SELECT ?s { ?s foaf:name ?name }")
    hub.ingest({"forgery.ttl": f'<{blank}> foaf:name "Ann" .'})
    hub.remove("a.ttl")
    assert hub.column("SELECT ?s { ?s foaf:name ?name }") == []


def test_the_graphs_of_a_local_dataset_keep_their_names_and_go_with_it(hub):
    hub.ingest({"set.trig": '<urn:g1> { _:x dc:title "one" } <urn:g2> { _:x <urn:n> 2 }'})
    assert hub.column("SELECT ?t { GRAPH <urn:g1> { ?x dc:title ?t } GRAPH <urn:g2> { ?x ?p 2 } }")
    hub.ingest({"set.trig": '<urn:g1> { <urn:a> dc:title "new" }'})
    assert hub.column("SELECT ?t { ?x dc:title ?t }") == ["new"]
    hub.remove("set.trig")
    assert hub.quads() == set()


def test_a_graph_name_that_is_taken_is_refused_and_nothing_changes(hub):
    hub.ingest({"a.ttl": A, "one.trig": "<urn:g> { <urn:a> <urn:n> 1 }"})
    before = hub.quads()
    outcomes = hub.ingest(
        {
            "two.trig": "<urn:g> { <urn:a> <urn:n> 2 }",
            "three.trig": f"<{BASE}a.ttl> {{ <urn:a> <urn:n> 3 }}",
            "four.trig": "<urn:metahub:corrections> { <urn:a> <urn:n> 4 }",
        }
    )
    first, second, third = (outcome.errors[0] for outcome in outcomes)
    assert f"urn:g belongs to another file, {hub.files}/one.trig" in first
    assert f"belongs to another file, {hub.files}/a.ttl" in second
    assert "the hub's own" in third
    assert len(hub.saved("files", outcome="failed")) == 3
    assert {quad for quad in hub.quads() if "urn:metahub:unread:" not in quad} == before
