from tests.support.hubs import BASE, LIBRARY

NOTE = "# Tides\n\nBy Ann Lee\n\n14 March 2024\n\nThe sea rises twice a day.\n"
DOC = f"{BASE}a.md"


def shown(hub):
    (document,) = hub.search()["documents"]
    return document["title"], document["creators"], document["date"]


def test_corrections_outlast_ingest_are_in_the_dump_and_can_be_undone(hub, new_hub):
    hub.ingest({"a.md": NOTE})
    uncorrected = hub.quads()
    hub.command("correct", "www.example.org/a.md", "--title", "Wrong", "--date", "平成15年4月")
    hub.command("correct", DOC, "--title", "潮の話", "--creator", "Bo Ito", "--creator", "Al Roy")
    hub.ingest({"a.md": NOTE + "It falls twice, too.\n"})
    assert shown(hub) == ("潮の話", ["Bo Ito", "Al Roy"], "2003-04")

    restored = new_hub()
    restored.command("restore", "-", input=hub.command("dump").stdout)
    assert shown(restored) == shown(hub)

    hub.command("correct", hub.files / "a.md", "--undo")
    hub.ingest({"a.md": NOTE})
    assert hub.quads() == uncorrected


def test_a_correction_follows_a_record_whose_iri_changes_and_makes_none_itself(hub):
    hub.ingest({"said.ttl": '<http://www.example.org/a.md> dc:title "Said" ; dc:creator "Ann" .'})
    hub.command("correct", "http://www.example.org/a.md", "--creator", "")
    hub.remove("said.ttl")
    assert (hub.search()["total"], len(hub.saved("corrections"))) == (0, 1)
    hub.ingest({"a.md": NOTE})
    assert shown(hub) == ("Tides", [], "2024-03-14")


def test_wrong_corrections(hub):
    hub.ingest({"a.md": NOTE})
    assert "no document at" in hub.command("correct", "urn:x", "--title", "t", status=1).stderr
    assert "give a year" in hub.command("correct", DOC, "--date", "soon", status=1).stderr
    assert "no correction of" in hub.command("correct", DOC, "--undo", status=1).stderr
    hub.command("correct", DOC, status=2)


def test_search(examples):
    filters = (
        "--creator",
        "Ann Lee",
        "--creator",
        "佐藤美咲",
        "--from",
        2023,
        "--aspect",
        "marine biology",
    )
    (results,) = examples.json_lines("search", *filters, "--format", "json")
    docs = [f"{LIBRARY}reports/tide-pools.md", f"{LIBRARY}ja/moba.txt"]
    assert [document["doc"] for document in results["documents"]] == docs
    assert [row["doc"] for row in examples.select(results["sparql"])] == docs
    done = examples.command("search", "hermit", "crabs", "-herring")
    assert done.stdout.splitlines()[1].startswith("A Year in the Tide Pools\tAnn Lee\t2024-03-14\t")
    assert "creator: Ann Lee (1)" in done.stderr
    examples.command("search", "--from", "soon", status=2)
    examples.command("search", "--creater", "Ann Lee", status=2)
