"""Every file is accounted for, and can be found by its name."""

import io
import zipfile

import pytest

from hub.cli.remove import remove_sources
from hub.dumps import restore_dump, write_dump
from hub.store.generations import current, lease
from hub.writer import Writer
from tests.support.hubs import BASE

BLOB = b"\0\1\2\3" * 20
BAD = "<urn:a> <urn:b> ."
GOOD = '<urn:a> dc:title "good" .'
DRIVE = {"報告/grant-4471.txt": "Tides\n\nThe sea rises.\n", "art/logo.bin": BLOB, "bad.ttl": BAD}


def account(hub, **filters):
    return {row["path"]: row["outcome"] for row in hub.saved("files", **filters)}


def generation(hub):
    return current(hub.folder).number


@pytest.fixture
def drive(hub):
    hub.write(DRIVE)
    (hub.files / "elsewhere").symlink_to(hub.path.parent)
    hub.ingest_path("", BASE)
    return hub


def test_every_file_has_an_outcome_and_no_path_is_stored(drive):
    assert account(drive) == {
        "報告/grant-4471.txt": "read",
        "art/logo.bin": "skipped",
        "elsewhere": "skipped",
        "bad.ttl": "failed",
    }
    assert list(account(drive, outcome="skipped", text="LOGO")) == ["art/logo.bin"]
    assert "line" in drive.saved("files", outcome="failed")[0]["reason"]
    (totals,) = drive.saved("totals")
    assert [totals[n] for n in ("sources", "documents", "skipped", "failed")] == list("1121")
    assert not any(drive.files.parent.name in quad for quad in drive.quads())


def test_an_unchanged_run_publishes_nothing(drive):
    before = generation(drive)
    drive.ingest_path("", BASE, prune=True)
    assert generation(drive) == before


def test_names_are_searched_and_an_unread_file_is_no_document(drive):
    def titles(words):
        return [hit["title"] for hit in drive.search(words)["documents"]]

    assert titles("grant-4471") == titles("報告") == ["Tides"]
    assert titles("logo") == titles("art") == ["logo.bin"]
    assert titles("") == titles("-moon") == ["Tides"]
    found = drive.column('SELECT ?url { ?entry mh:search "logo" ; mh:unreadUrl ?url }')
    assert found == [f"{BASE}art/logo.bin"]


def test_a_failure_says_that_an_older_version_is_shown_until_it_is_mended(hub):
    def row(body):
        hub.ingest({"a.ttl": body})
        (only,) = hub.saved("files")
        return only["outcome"], only["olderShown"]

    assert row(BAD) == ("failed", "no")
    assert row(GOOD) == ("read", "no")
    assert row(BAD) == ("failed", "yes")
    assert row(GOOD) == ("read", "no")
    assert not hub.search("a.ttl")["total"]


def test_entries_go_with_remove_and_prune(drive):
    (drive.files / "elsewhere").unlink()
    drive.ingest_path("", BASE, prune=True)
    with Writer(drive.folder) as writer:
        named = [f"{BASE}bad.ttl", str(drive.files / "art")]
        assert remove_sources(writer, named, under=False) == (2, False)
    assert account(drive) == {"報告/grant-4471.txt": "read"}
    assert not drive.search("logo")["total"]


def test_a_dump_holds_the_account(drive, new_hub):
    restored, dump = new_hub(), io.BytesIO()
    with lease(drive.folder) as held:
        write_dump(held.store, dump)
    with Writer(restored.folder) as writer:
        restore_dump(writer, io.BytesIO(dump.getvalue()))
    assert restored.quads() == drive.quads()
    assert restored.search("logo")["total"] == 1


def test_an_unread_file_without_a_base_counts_as_a_shown_path(hub):
    hub.write({"logo.bin": BLOB})
    hub.ingest_path("")
    assert current(hub.folder).shown_path
    hub.ingest_path("", BASE)
    assert not current(hub.folder).shown_path


def test_a_refusal_does_not_store_the_other_files_path(hub):
    hub.write({"one/a.txt": "Tides\n", "two/a.txt": "Moons\n"})
    hub.ingest_path("one", BASE)
    hub.ingest_path("two", BASE)
    assert sorted(row["outcome"] for row in hub.saved("files")) == ["failed", "read"]
    assert not any(str(hub.files) in quad for quad in hub.quads())


def test_a_member_is_found_by_its_name_and_by_its_archives(hub):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("予算/draft 7.txt", "Tides\n\nThe sea rises.\n")
    hub.ingest({"handover.zip": data.getvalue()})
    assert [hub.search(words)["total"] for words in ("handover", "予算", '"draft 7"')] == [1, 1, 1]
