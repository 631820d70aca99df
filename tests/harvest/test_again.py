"""Harvesting a second time, and going on after a stop."""

import json
import signal
import subprocess
import threading

import pyshacl
import pytest
import rdflib

from tests.harvest.sites import Reply, harvest, page, redirect, turtle
from tests.support.hubs import METAHUB, ROOT, environment

FIGURES = "CONSTRUCT { ?s ?p ?o } { [] a mh:Harvest ; mh:tally? ?s . ?s ?p ?o }"
DATED = {"ETag": None, "Last-Modified": "Tue, 01 Apr 2003 00:00:00 GMT"}


@pytest.fixture
def site(serve):
    return serve(
        {
            "/": page("Kite club", "a", "old"),
            "/a": Reply(page("A", "b"), headers=DATED),
            "/b": page("B"),
            "/old": redirect("/b"),
            "/index.ttl": turtle("Paper", "paper"),
        }
    )


def facts(hub):
    return {quad for quad in hub.quads() if "urn:metahub:harvest:" not in quad}


def titles(hub):
    return hub.column("SELECT ?title { ?doc mh:title ?title }")


def test_an_unchanged_site_is_not_downloaded_again(site, crawl, hub):
    first, before = crawl(site), facts(hub)
    site.log.clear()
    second = crawl(site)
    assert 200 not in {request.status for request in site.log}
    assert (second.pages, second.files, second.tally.unchanged) == (first.pages, first.files, 4)
    assert facts(hub) == before


@pytest.mark.parametrize("status", [404, 410])
def test_the_hub_ends_up_as_if_harvested_afresh(site, crawl, hub, new_hub, readers, status):
    crawl(site)
    site.routes |= {"/": page("New home", "c"), "/c": page("C"), "/index.ttl": turtle("X", "paper")}
    site.routes |= {"/a": Reply(status=status), "/b": Reply(status=status)}  # and no longer linked
    assert crawl(site).tally.dropped == 2
    harvest(fresh := new_hub(), readers, site.url)
    assert facts(hub) == facts(fresh)


@pytest.mark.parametrize(
    "trouble",
    [
        {"*": Reply(status=503)},
        {"/robots.txt": "", "*": Reply(status=403)},
        {"/": page("Kite club", "a", "old"), "*": redirect("/", 302)},
        {"/": page("Kite club", "a", "old"), "*": page("Closed for repairs")},
        {"/index.ttl": "<cut> <sho", "*": Reply(status=401)},
        None,
    ],
    ids=["503", "403", "302", "notice", "broken", "off"],
)
def test_a_site_in_trouble_keeps_its_data(site, crawl, hub, trouble):
    crawl(site)
    before = titles(hub)
    site.routes = trouble
    if not trouble:
        site.stop()
    crawl(site, guess=False)
    assert titles(hub) == before


def test_an_old_spelling_of_a_page_does_not_linger(serve, crawl, hub):
    site = serve({"/": page("A", "b/index.html"), "/b/index.html": page("B")})
    crawl(site, guess=False)
    site.routes = {"/": page("A", "b/"), "/b/": page("C")}
    assert crawl(site, guess=False).tally.dropped == 1
    assert titles(hub) == ["A", "C"]


def test_a_source_that_was_removed_is_fetched_whole(site, crawl, hub):
    crawl(site, guess=False)
    hub.remove(f"{site.url}/a")
    crawl(site, guess=False)
    assert titles(hub) == ["A", "B", "Kite club"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill"])
def test_the_same_command_goes_on(site, hub, tmp_path, stop):
    reached, released = threading.Event(), threading.Event()
    site.routes["/b"] = lambda _: reached.set() or (released.wait(60) and page("B"))
    site.routes["/"] = page("Kite club", "dead", "a", head='<meta name="DC.creator" content="Ann">')
    command = ["harvest", site.url, "--delay", "0", "--report", str(tmp_path / "report")]
    variables = environment(METAHUB_DIR=str(hub.path))
    with subprocess.Popen(
        [METAHUB, *command],
        env=variables,
        stderr=subprocess.PIPE,
        # A test run in the background would hand on an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert reached.wait(60)
        process.send_signal(stop)
        assert b"Traceback" not in process.stderr.read()
    released.set()
    site.log.clear()

    summary = hub.command(*command).stderr
    # A kill loses what was not yet published, and only that is asked for again.
    assert not {"/dead", *(["/a"] if stop == signal.SIGINT else [])} & set(site.paths)
    assert titles(hub) == ["A", "B", "Kite club", "Paper"]
    assert [json.loads(line) for line in (tmp_path / "report").read_text().splitlines()] == [
        {"url": f"{site.url}/", "found_by": "seed", "syntax": "meta", "triples": 1},
        {"url": f"{site.url}/index.ttl", "found_by": "sibling", "syntax": "turtle", "triples": 1},
    ]
    assert "2 finds in" in summary


@pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
def test_the_figures_of_the_last_harvest_are_saved(site, crawl, hub, new_hub):
    crawl(site)
    site.log.clear()
    crawl(site)
    rows = {row["way"]: row for row in hub.saved("harvests")}
    assert sum(int(row["requests"]) for row in rows.values()) == len(site.log)
    assert (rows["link"]["pages"], rows["sibling"]["finds"]) == ("2", "1")
    assert int(rows["sibling"]["findsPerHour"]) > 0
    data = rdflib.Graph().parse(data=hub.command("query", FIGURES).stdout, format="turtle")
    conforms, _, report = pyshacl.validate(
        data, shacl_graph=str(ROOT / "ontology/shapes/harvest.ttl")
    )
    assert conforms and len(data) > 50, report
    restored = new_hub()
    restored.command("restore", "-", input=hub.command("dump").stdout)
    assert restored.quads() == hub.quads()


def test_a_page_whose_name_is_taken_waits_for_it(site, crawl, hub):
    hub.ingest({"set.trig": f"<{site.url}/b> {{ <urn:a> <urn:p> 1 }}"})
    assert "/b" in crawl(site, guess=False).pages
    assert "structure" not in hub.record(f"{site.url}/b")
    hub.remove("set.trig")
    assert "structure" in hub.record(f"{site.url}/b")
