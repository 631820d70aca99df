"""Readers never wait and never see half a change; the folder says what it is."""

import pytest

from hub.errors import Busy, HubError
from hub.store.folder import FORMAT, MARKER, HubFolder
from hub.store.generations import lease
from hub.writer import Writer
from tests.support.hubs import BASE

ONE = {"a.ttl": "<urn:a> <urn:n> 1 ."}
NUMBERS = "SELECT ?n { <urn:a> <urn:n> ?n }"


def generations(hub):
    return sorted(path.name for path in hub.folder.generations.iterdir())


def test_a_generation_stays_while_it_is_read_and_goes_afterwards(hub):
    hub.ingest(ONE)
    with lease(hub.folder) as old:
        for n in (2, 3):
            hub.ingest({"a.ttl": f"<urn:a> <urn:n> {n} ."})
        assert old.name in generations(hub)
        assert [row["n"].value for row in old.store.query(NUMBERS)] == ["1"]
    hub.ingest({"a.ttl": "<urn:a> <urn:n> 4 ."})
    assert len(generations(hub)) == 1


def test_changes_are_unseen_until_published_and_an_error_discards_them(hub):
    hub.ingest(ONE)
    with pytest.raises(KeyboardInterrupt), Writer(hub.folder) as writer:
        writer.remove(f"{BASE}a.ttl")
        assert hub.column(NUMBERS) == ["1"]
        raise KeyboardInterrupt
    assert hub.column(NUMBERS) == ["1"]
    assert not hub.folder.draft.exists()


def test_a_run_that_changes_nothing_publishes_nothing(hub):
    hub.ingest(ONE)
    before = generations(hub)
    hub.ingest(ONE)
    assert generations(hub) == before


def test_there_is_one_writer_at_a_time(hub):
    with Writer(hub.folder), pytest.raises(Busy):
        Writer(hub.folder, wait=0.05)
    with Writer(hub.folder):
        pass


def test_a_killed_writers_draft_is_cleared_away(hub):
    (hub.folder.draft / "next" / "store").mkdir(parents=True)
    hub.ingest(ONE)
    assert hub.column(NUMBERS) == ["1"]
    assert not hub.folder.draft.exists()


def test_a_newer_format_is_refused_for_reading_and_writing(hub):
    (hub.folder.path / MARKER).write_text(f"{FORMAT + 1}\n")
    for open_hub in (HubFolder.open, HubFolder.open_or_create):
        with pytest.raises(HubError, match=rf"has format {FORMAT + 1}.*upgrade metahub"):
            open_hub(hub.path)


def test_a_folder_with_other_files_is_not_made_a_hub(tmp_path):
    (tmp_path / "draft").mkdir()
    with pytest.raises(HubError, match="holds other files"):
        HubFolder.open_or_create(tmp_path)
