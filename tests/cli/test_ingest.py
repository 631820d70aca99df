import gzip
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from hub.errors import BadRequest
from hub.ingesting.files import File, Finder
from hub.ingesting.url_map import read_url_map
from tests.support.hubs import BASE

SOURCES = "SELECT ?source { ?source a mh:Source }"
NOTE = "A Note on Tides\n\nThe sea rises twice a day.\n"


def test_a_bad_file_costs_one_line_and_the_rest_is_published(hub):
    hub.write(
        {"good.txt": NOTE, "bad.ttl": "<urn:a> <urn:b> .", "logo.png": b"\x89PNG\r\n\x1a\n\0\0"}
    )
    done = hub.command("ingest", hub.files, "missing.txt", "--base", BASE.rstrip("/"), status=1)
    *errors, summary = sorted(done.stderr.splitlines(), key=lambda line: line[0].isdigit())
    assert [error.partition(": ")[0] for error in errors] == ["missing.txt", f"{hub.files}/bad.ttl"]
    assert "line" in errors[1]
    assert (summary, done.stdout) == ("1 added, 1 skipped, 2 failed.", "")
    assert hub.column(SOURCES) == [f"{BASE}good.txt"]


def test_the_last_good_version_stays(hub):
    hub.ingest({"a.ttl": '<urn:a> dc:title "good" .'})
    (outcome,) = hub.ingest({"a.ttl": '<urn:a> dc:title "bad" ; <urn:b> .'})
    assert outcome.errors[0].endswith("its last good version stays")
    assert hub.record("urn:a")["title"] == ["good"]


def test_unchanged_files_are_read_again_only_when_the_readers_change(hub, tmp_path):
    hub.write({"a.txt": NOTE})
    assert hub.command("ingest", hub.files).stderr == "1 added.\n"
    assert hub.command("ingest", hub.files).stderr == "1 unchanged.\n"
    (tmp_path / "cues").mkdir()
    (tmp_path / "cues" / "surname.txt").write_text("Okafor\n")
    assert (
        hub.command("ingest", hub.files, METAHUB_CUES=str(tmp_path / "cues")).stderr
        == "1 updated.\n"
    )


def test_a_walk_skips_dot_files_hubs_and_links_that_lead_outside(hub, tmp_path):
    hub.write(
        {
            "a.txt": NOTE,
            ".secret.txt": NOTE,
            ".git/b.txt": NOTE,
            "hub/metahub-format": "1",
            "hub/c.txt": NOTE,
        }
    )
    (tmp_path / "outside.txt").write_text(NOTE)
    links = {
        "out.txt": "../outside.txt",
        "up": "..",
        "hidden.txt": ".secret.txt",
        "loop": "loop",
        "in.txt": "a.txt",
    }
    for name, target in links.items():
        (hub.files / name).symlink_to(target)
    os.mkfifo(hub.files / "pipe.txt")
    found = [file.path.name for file in Finder().find(hub.files) if isinstance(file, File)]
    assert found == ["a.txt", "in.txt"]


def test_odd_file_names_give_valid_urls_and_no_path_is_stored(hub):
    hub.write({"海 #1?.txt": NOTE, "b.nt.gz": gzip.compress(b'<urn:a> <urn:b> "c" .\n')})
    hub.ingest_folder(hub.files, BASE)
    assert hub.column(SOURCES) == [f"{BASE}%E6%B5%B7%20%231%3F.txt", f"{BASE}b.nt.gz"]
    assert hub.files.parent.name not in hub.command("dump").stdout


def test_two_files_may_not_share_a_url(hub):
    first, _ = hub.write({"a.txt": NOTE, "b.txt": NOTE.upper()})
    outcomes = hub.ingest_folder(hub.files, url_map={"a.txt": BASE, "b.txt": BASE})
    assert [o.status for o in outcomes] == ["added", "failed"]
    assert outcomes[1].errors[0].startswith(f"another file, {first}, has the URL {BASE}: ")


def test_prune_drops_only_what_is_gone_from_that_folder(hub):
    gone, *_ = hub.write({"in/gone.txt": NOTE, "in/kept.txt": NOTE, "inn/other.txt": NOTE})
    hub.ingest_folder(hub.files, BASE)
    gone.unlink()
    (hub.files / "inn" / "other.txt").unlink()
    done = hub.command("ingest", hub.files / "in", "--base", f"{BASE}in/", "--prune")
    assert done.stderr == "1 unchanged, 1 removed.\n"
    for empty in ("inn", "missing"):
        assert (
            "--prune takes folders"
            in hub.command("ingest", hub.files / empty, "--prune", status=1).stderr
        )
    assert hub.column(SOURCES) == [f"{BASE}in/kept.txt", f"{BASE}inn/other.txt"]


def test_a_file_that_has_a_new_url_is_named_and_can_be_pruned(hub):
    hub.write({"a.txt": NOTE})
    hub.ingest_folder(hub.files)
    assert "under an earlier URL" in hub.command("ingest", hub.files, "--base", BASE).stderr
    hub.command("ingest", hub.files, "--base", BASE, "--prune")
    assert hub.column(SOURCES) == [f"{BASE}a.txt"]


def test_with_nothing_to_read_no_hub_is_made(hub):
    assert "no such file" in hub.command("ingest", "missing.txt", status=1).stderr
    assert not hub.path.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_url_map_as_a_spreadsheet_saves_it(tmp_path, encoding):
    text = (
        'Our sites\r\n\r\nURL\tFile \tnote\r\nhttps://example.org/a\t".\\海\\a.txt"\t\r\n\t\t\r\n'
    )
    (path := tmp_path / "urls.tsv").write_bytes(text.encode(encoding))
    assert read_url_map(path) == {"海/a.txt": "https://example.org/a"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("file,url\na.txt,https://example.org/", "separated by a tab"),
        ("file\turl\na.txt\texample.org", "line 2: .* an absolute URL"),
        ("file\turl\na.txt\turn:a\na.txt\turn:b", "line 3: a.txt already has"),
    ],
)
def test_a_wrong_url_map_names_the_cause(tmp_path, text, message):
    (path := tmp_path / "urls.tsv").write_text(text)
    with pytest.raises(BadRequest, match=message):
        read_url_map(path)


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        status, body = {
            "/old": (301, b""),
            "/new": (200, b"<!doctype html><title>Tides</title><h1>Tides</h1>"),
            "/newer": (200, b"<!doctype html><title>Birds</title><h1>Birds</h1>"),
            "/set.trig": (200, b"<urn:other> { <urn:a> <urn:b> <urn:c> }"),
        }.get(self.path, (404, b""))
        self.send_response(status)
        self.send_header("Location", self.server.latest)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def test_single_urls(hub):
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.latest = "/new"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}"
        secret = site.replace("//", "//ann:secret@")
        done = hub.command(
            "ingest", f"{secret}/old", f"{site}/set.trig", f"{secret}/gone", status=1, no_proxy="*"
        )
        assert hub.record(f"{site}/new")["alias"] == [f"{site}/old"]
        server.latest = "/newer"
        hub.command("ingest", f"{site}/old", no_proxy="*")
        server.shutdown()
    assert f"{site}/gone: " in done.stderr and "404" in done.stderr
    assert hub.record(f"{site}/newer")["alias"] == [f"{site}/old"]
    assert hub.record(f"{site}/new")["title"] == ["Tides"]
    assert hub.column("SELECT ?g { GRAPH ?g { <urn:a> ?p ?o } }") == [f"{site}/set.trig"]
    assert "secret" not in done.stderr + hub.command("dump").stdout
