import pytest

import metahub
from tests.harvest.sites import page, turtle
from tests.support.hubs import BASE

NOTE = "<title>A Note</title><p>Some words."


def titles(api):
    return sorted(found["title"] for found in api.search()["documents"])


def test_ingest_reports_and_prints_nothing(api, hub, capfd, caplog):
    hub.write({"a.html": NOTE, "broken.pdf": "%PDF-1.4 and no more"})
    steps = []
    report = api.ingest(hub.files.glob("*"), on_progress=lambda *step: steps.append(step))
    assert report.counts == {"added": 1, "failed": 1}
    assert steps == [(1, 2), (2, 2)]
    assert caplog.messages == report.errors != []
    assert capfd.readouterr() == ("", "")


def test_reads_follow_writes(api, hub):
    first, second = hub.write({"a.html": NOTE, "b.html": "<title>Another</title>"})
    api.ingest(first, url_map={"a.html": f"{BASE}note"})
    assert [row["doc"] for row in api.query("documents")] == [f"{BASE}note"]
    hub.command("ingest", second)
    assert titles(api) == ["A Note", "Another"]
    first.unlink()
    assert api.ingest(hub.files, prune=True).counts == {"unchanged": 1, "removed": 1}
    assert titles(api) == ["Another"]


def test_a_hub_stays_where_it_was_named(hub, tmp_path, monkeypatch):
    hub.write({"a.html": NOTE})
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    with metahub.Hub("hub") as api:
        monkeypatch.chdir(hub.files)
        api.ingest("~/files")
    assert hub.search()["total"] == 1


def test_correct_and_undo(api, hub):
    (file,) = hub.write({"a.html": NOTE})
    api.ingest(file, base=BASE)
    api.correct(file, title=None, creators=["Ann Lee", "Bo Ito"], date=2003)
    (found,) = api.search()["documents"]
    assert [found[name] for name in ("title", "creators", "date")] == [
        "A Note",
        ["Ann Lee", "Bo Ito"],
        "2003",
    ]
    api.correct(f"{BASE}a.html", creator=[])
    assert api.search()["documents"][0]["creators"] == []
    api.undo(str(file))
    assert api.search()["documents"][0]["date"] is None
    with pytest.raises(metahub.NotFound):
        api.undo(file)


def test_harvest(hub, serve):
    link = '<link rel="meta" type="text/turtle" href="/about.ttl">'
    site, empty = (
        serve({"/": page("Kite club", head=link), "/about.ttl": turtle("Kites")}),
        serve({}),
    )
    finds, notices = [], []
    api = metahub.Hub(hub.path, on_notice=notices.append)
    report = api.harvest([site.url, empty.url], delay=0, guess=False, on_find=finds.append)
    assert [(find["url"], find["triples"]) for find in finds] == [(f"{site.url}/about.ttl", 1)]
    assert (report.total.pages, report.total.files) == (1, 1)
    assert notices == [f"{empty.url}/: {report.failed_seeds[empty.url + '/']}"]
