"""Local files with the same bytes are one record with several places."""

from itertools import permutations

import pytest

from hub.corrections import correct
from hub.writer import Writer
from tests.support.hubs import BASE

REPORT = "# Snails\n\nWe counted the snails in each pool at low tide, and wrote the numbers down.\n"
PLACES = ("a.md", "fieldwork/a.md", "molluscs/report.md")


def test_copies_are_one_record_whatever_the_order(new_hub):
    states = []
    for order in list(permutations(PLACES))[::2]:
        hub = new_hub()
        for name in order:
            hub.ingest({name: REPORT})
        states.append(hub.quads())
    assert states[0] == states[1] == states[2]
    assert hub.record(f"{BASE}a.md")["alias"] == [BASE + name for name in PLACES[1:]]
    assert hub.search("snails")["total"] == hub.search("report.md")["total"] == 1


def test_each_copy_files_the_record(hub):
    hub.write(dict.fromkeys(PLACES, REPORT))
    hub.ingest_path("", BASE)
    for folder in ("fieldwork", "molluscs"):
        assert hub.search(aspect=folder, basis="filed")["total"] == 1


def test_removing_a_copy_keeps_the_record_and_its_correction(hub):
    hub.ingest(dict.fromkeys(PLACES, REPORT))
    with Writer(hub.folder) as writer:
        correct(writer, f"{BASE}a.md", {"title": ["Winkles"]})
    for name in PLACES[:2]:
        hub.remove(name)
        assert hub.titles() == ["Winkles"]
    assert hub.saved("totals")[0]["stranded"] == "0"


@pytest.mark.parametrize("edited", PLACES[:2])
def test_an_edited_copy_is_a_record_of_its_own(hub, new_hub, edited):
    files, afresh = dict.fromkeys(PLACES, REPORT), new_hub()
    hub.ingest(files)
    files[edited] = REPORT.replace("Snails", "Crabs")
    hub.ingest(files)
    afresh.ingest(files)
    assert hub.titles() == ["Crabs", "Snails"]
    assert hub.quads() == afresh.quads()


def test_stubs_are_not_joined(hub):
    hub.ingest(dict.fromkeys(PLACES, "# Notes\n\nTo be written.\n"))
    assert hub.titles() == ["Notes"] * 3
