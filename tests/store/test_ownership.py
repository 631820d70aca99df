"""Who owns a URL, whatever the order, and what becomes of the readings that lose."""

import shutil
from itertools import permutations
from pathlib import Path

import pytest

import metahub
from hub.catalog.file_keys import Disk, Missing, file_key
from hub.errors import Conflict
from hub.ingesting import uploads
from hub.writer import Writer
from ingest.content import Content
from tests.harvest.sites import Site, harvest, page, turtle
from tests.support.archives import SITE, response
from tests.support.hubs import BASE


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    yield (site := Site({"/": page("Kite club", "/a.html"), "/a.html": page("Live")}))
    site.stop()


def put(hub, pool, graph, title, *, add=False):
    with Writer(hub.folder) as writer:
        body = Content(graph, turtle(title).encode(), "text/turtle")
        uploads.upload(writer, pool, graph, [body], add=add)


def warc(url, title, year):
    return response(url, page(title), Date=f"{year}-05-06T07:08:09Z")


def note(title):
    return f"# {title}\n\nThe sea rises twice a day.\n"


def reserves(hub):
    return [row["source"] for row in hub.saved("sources") if ":reserve:" in row["source"]]


def title(hub, url):
    return hub.record(url)["title"][0]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_file_then_captures_by_date_own_a_url_in_any_order(hub, site, readers, order):
    url = f"{site.url}/a.html"
    steps = [
        lambda: hub.ingest({url: page("Saved")}),
        lambda: harvest(hub, readers, site.url, guess=False),
        lambda: hub.ingest({"old.warc": warc(url, "Old", 2020)}),
    ]
    for step in order:
        steps[step]()
    assert len(reserves(hub)) == 2
    shutil.rmtree(hub.files)
    for shown in ("Saved", "Live", "Old"):
        assert hub.titles() == sorted(["Kite club", shown])
        assert hub.search(shown)["total"] == 1
        hub.remove("old.warc" if shown == "Old" else url)
    assert (hub.titles(), reserves(hub)) == (["Kite club"], [])


@pytest.mark.parametrize("name", ["a.html", "a.warc"])
def test_an_archives_copy_outlasts_a_404(hub, site, readers, name):
    url = f"{site.url}/a.html"
    hub.ingest({name: warc(url, "Old", 2020) if name == "a.warc" else page("Old")}, f"{site.url}/")
    harvest(hub, readers, site.url, guess=False)
    assert title(hub, url) == ("Live" if name == "a.warc" else "Old")
    assert all(v.is_unchanged for _, v in harvest(hub, readers, site.url, guess=False).visits[:2])
    del site.routes["/a.html"]
    harvest(hub, readers, site.url, guess=False)
    assert (title(hub, url), reserves(hub)) == ("Old", [])


@pytest.mark.parametrize("years", [(2020, 2024), (2024, 2020)])
def test_the_later_capture_counts_until_it_is_removed(hub, new_hub, years):
    archives = {f"{year}.warc": warc("/a", f"Kites of {year}", year) for year in years}
    hub.ingest(archives)
    (one := new_hub()).ingest({"both.warc": b"".join(archives.values())})
    assert hub.titles() == one.titles() == ["Kites of 2024"]
    assert "was in reserve" not in hub.command("remove", f"{SITE}/a", status=1).stderr
    hub.remove("2024.warc")
    (alone := new_hub()).ingest({"2020.warc": archives["2020.warc"]})
    assert hub.quads() == alone.quads()


def test_a_reserve_survives_derive_backup_and_restore(hub, new_hub):
    hub.ingest({"2020.warc": warc("/a", "Old", 2020), "2024.warc": warc("/a", "New", 2024)})
    before = hub.quads()
    hub.command("derive")
    hub.command("backup", (copy := new_hub()).path)
    (restored := new_hub()).command("restore", "-", input=hub.command("dump").stdout)
    for each in (hub, copy, restored):
        assert each.quads() == before
        assert each.column('SELECT ?g { GRAPH ?g { ?s ?p "Old" } }') == []
        each.remove("2024.warc")
        assert each.titles() == ["Old"]


def test_a_written_graph_hides_a_capture_and_cannot_meet_a_file(hub, readers):
    hub.ingest({"a.warc": warc("/a", "Old", 2020), "b.md": note("File")})
    with pytest.raises(Conflict):
        put(hub, readers, f"{SITE}/a", "Added", add=True)
    put(hub, readers, f"{SITE}/a", "Written")
    with pytest.raises(Conflict, match="was read from a file"):
        put(hub, readers, f"{BASE}b.md", "Written")
    (outcome,) = hub.ingest({f"{SITE}/a": page("Saved")})
    assert "was written through /store" in outcome.errors[0]
    assert hub.titles() == ["File", "Written"]
    hub.remove(f"{SITE}/a")
    assert hub.titles() == ["File", "Old"]


@pytest.mark.parametrize("name", ["report.md", "report.ttl"])
def test_two_folders_under_one_base(hub, name):
    text = note if name.endswith(".md") else turtle
    first, _ = hub.write({f"R/{name}": text("Red"), f"B/{name}": text("Blue")})
    hub.ingest_path("R", base=BASE)
    (error,) = hub.ingest_path("B", base=BASE).errors
    assert f"`metahub remove {first}`" in error and hub.titles() == ["Red"]
    shutil.rmtree(hub.files / "R")
    assert not hub.ingest_path("B", base=BASE).errors and hub.titles() == ["Blue"]
    assert "in reserve, takes its place" in hub.command("remove", hub.files / "B").stderr
    assert hub.titles() == ["Red"]


def test_a_correction_waits_with_the_file_that_lost_its_url(hub):
    hub.write({"R/a.md": note("Red"), "B/a.md": note("Blue")})
    hub.ingest_path("R", base=BASE)
    hub.command("correct", f"{BASE}a.md", "--title", "Scarlet")
    shutil.rmtree(hub.files / "R")
    hub.ingest_path("B", base=BASE)
    assert (hub.titles(), hub.saved("corrections")[0]["stranded"]) == (["Blue"], "true")
    hub.remove("a.md")
    assert hub.titles() == ["Scarlet"]


def test_a_refused_file_keeps_its_earlier_url_when_pruning(hub):
    hub.write({"R/a.md": note("Red"), "B/a.md": note("Blue")})
    hub.ingest_path("R", base=BASE)
    hub.ingest_path("B")
    assert hub.ingest_path("B", base=BASE, prune=True).errors
    assert hub.titles() == ["Blue", "Red"]


def test_a_copy_of_a_folder_may_share_its_base(hub):
    hub.write({"V/a.md": note("Tides"), "V/a.warc": warc("/a", "Kites", 2020)})
    shutil.copytree(hub.files / "V", hub.files / "W")
    assert [str(hub.ingest_path(name, base=BASE)) for name in "VWV"][2] == "2 unchanged"
    for name, left in [("W", ["Kites", "Tides"]), ("V", [])]:
        hub.command("remove", hub.files / name)
        assert hub.titles() == left
    assert hub.quads() == set()


def test_containers_get_a_base_and_keep_their_parts(hub, new_hub):
    files = {"a.warc": warc("/a", "Kites", 2020), "b.trig": '<urn:g> { <urn:a> dc:title "Set" }'}
    hub.write(files)
    hub.ingest_path("")
    assert not hub.ingest_path("", base=BASE, prune=True).errors
    (afresh := new_hub()).ingest(files)
    assert hub.quads() == afresh.quads()


FOLDER = {
    "V/a.md": note("Tides"),
    "V/sub/b.warc": warc("/a", "Kites", 2020),
    "V/sub/c.trig": '<urn:g> { [] a schema:Book ; schema:name "Ropes" }',
    "V/sub/d.mbox": "From a Mon May  4 10:30:00 2020\nMessage-ID: <1@a>\nSubject: Hello\n\nHi.\n",
}


@pytest.mark.parametrize("options", [{}, {"base": BASE}, {"prune": True}], ids=str)
@pytest.mark.parametrize("renaming", [("V", "W"), ("V/sub", "V/new"), ("V/a.md", "V/z.md")])
def test_what_is_renamed_is_there_once_with_its_corrections(hub, renaming, options):
    hub.write(FOLDER)
    hub.ingest_path("V", **options)
    with metahub.Hub(hub.path) as opened:
        for old in ("Tides", "Ropes", "Hello"):
            opened.correct(hub.card(old)["doc"], title=f"{old}!")
    (hub.files / renaming[0]).rename(hub.files / renaming[1])
    report = hub.ingest_path(renaming[1][0], **options)
    assert report.counts.keys() - {"unchanged"} == {"moved"}
    assert (hub.titles(), reserves(hub)) == (["Hello!", "Kites", "Ropes!", "Tides!"], [])


@pytest.mark.parametrize("base", [None, BASE])
def test_files_that_were_edited_or_deleted_move_with_their_folder(hub, base):
    hub.write({f"V/{name}.md": note(f"Note {name}") for name in "abcde"})
    hub.ingest_path("V", base=base)
    hub.command("correct", hub.files / "V/a.md", "--creator", "Ann Lee")
    (hub.files / "V").rename(hub.files / "W")
    hub.write({"W/a.md": note("Edited")})
    (hub.files / "W/b.md").unlink()
    hub.ingest_path("W", base=base)
    assert (hub.titles()[:2], reserves(hub)) == (["Edited", "Note b"], [])
    assert hub.card("Edited")["creators"] == ["Ann Lee"]
    hub.ingest_path("W", base=base, prune=True)
    assert hub.titles() == ["Edited", "Note c", "Note d", "Note e"]


def test_one_shared_file_does_not_make_another_folder_the_same(hub):
    hub.write({f"{n}/licence.md": note("Licence") for n in "RB"})
    hub.write({"R/a.md": note("Red"), "B/a.md": note("Blue")})
    hub.ingest_path("R")
    shutil.rmtree(hub.files / "R")
    hub.ingest_path("B")
    assert hub.titles() == ["Blue", "Licence", "Red"]


def test_a_key_leads_back_to_its_file(hub):
    (path,) = hub.write({"V/海.md": ""})
    assert Disk().find(file_key(path)) == path
    path.parent.rename(hub.files / "W")
    path.parent.symlink_to("W")
    assert Disk().find(file_key(path)) is Missing.GONE
    if Path("/mnt").is_dir():
        assert Disk().find(file_key(Path("/mnt/unplugged/a.md"))) is Missing.OUT_OF_REACH


def test_remove_under(hub, readers):
    hub.ingest({name: page(name) for name in ("index.html", "index.htm", "a/b.html", "ab.html")})
    put(hub, readers, f"{BASE}a/notes", "Written")
    done = hub.command("remove", "--under", f"{BASE}index.html")
    assert done.stderr == f"{BASE}index.html: removed\n1 removed.\n"
    done = hub.command("remove", "--under", f"{BASE}a")
    assert f"{BASE}a/notes: it came through /store" in done.stderr
    assert hub.search()["total"] == 3 and hub.record(f"{BASE}a/b.html") == {}


@pytest.mark.parametrize("other", ["index.htm", "index.php"])
@pytest.mark.parametrize("order", [1, -1])
def test_two_different_index_pages_are_two_documents(hub, new_hub, other, order):
    files = {"index.html": page("Kites"), other: page("Gliders") + "<h2>Wings</h2><p>Long."}
    for name in list(files)[::order]:
        hub.ingest({name: files[name]})
    assert hub.titles() == ["Gliders", "Kites"]
    (found,) = hub.search("wings")["documents"]
    assert "Wings" in str(hub.saved("outline", doc=found["doc"]))
    hub.remove(going := list(files)[::order][0])
    del files[going]
    (afresh := new_hub()).ingest(files)
    assert hub.quads() == afresh.quads()


def test_index_pages_are_corrected_apart_and_equal_ones_are_one(hub):
    hub.ingest({"index.html": page("Kites"), "index.htm": page("Gliders")})
    hub.command("correct", f"{BASE}index.htm", "--title", "Sailplanes")
    hub.ingest({"a/index.html": page("Same"), "a/index.htm": page("Same")})
    assert hub.titles() == ["Kites", "Sailplanes", "Same"]
