"""Backups and read replicas."""

import shutil

from hub.store.generations import current
from hub.writer import Writer
from tests.support.hubs import BASE
from tests.support.servers import serving

TITLES = "SELECT ?t { ?doc mh:search 'tide' ; mh:title ?t }"


def work(title):
    return {f"{title}.ttl": f'<urn:{title}> dc:title "{title} tide" .'}


def test_a_backup_while_serving_and_writing_is_a_whole_hub_of_its_own(hub, new_hub):
    hub.ingest(work("Spring"))
    before, copy = hub.quads(), new_hub()
    with serving(hub.path), Writer(hub.folder) as writer:
        writer.remove(f"{BASE}Spring.ttl")
        hub.command("backup", copy.path)
    shutil.rmtree(hub.path)
    assert copy.quads() == before
    assert copy.column(TITLES) == ["Spring tide"]


def test_a_replica_follows_without_a_restart_and_its_server_writes_nothing(hub, new_hub):
    hub.ingest(work("Spring"))
    hub.command("backup", (replica := new_hub()).path)

    def files():
        return {path: path.stat().st_mtime_ns for path in replica.path.rglob("*")}

    with serving(replica.path, token="") as server:
        untouched = files()
        assert server.column(TITLES) == ["Spring tide"]
        assert server.column("SELECT ?n { [] void:class mh:Document ; void:entities ?n }") == ["1"]
        assert files() == untouched
        hub.ingest(work("Neap"))
        hub.command("backup", replica.path)
        assert server.column(TITLES) == ["Neap tide", "Spring tide"]


def test_a_generation_copied_by_hand_is_a_replica(hub, new_hub):
    hub.ingest(work("Spring"))
    generation, replica = current(hub.folder).path, new_hub()
    shutil.copytree(generation, replica.folder.generations / generation.name)
    assert replica.column(TITLES) == ["Spring tide"]


def test_a_hub_with_changes_of_its_own_is_not_overwritten(hub, new_hub):
    hub.ingest(work("Spring"))
    hub.command("backup", (copy := new_hub()).path)
    (other := new_hub()).ingest(work("Other"))
    assert "a copy of another hub" in other.command("backup", copy.path, status=1).stderr
    copy.ingest(work("Neap"))
    for target in (copy, hub):
        assert "changes of its own" in hub.command("backup", target.path, status=1).stderr
    assert len(copy.column(TITLES)) == 2
