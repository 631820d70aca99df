"""A hub that was stored in format 1 opens, whole, in every release. Never make its archive anew.

It holds the examples, one correction and one written graph, beside the dump that it gave then.
"""

import tarfile
from pathlib import Path

import pytest

from tests.support.hubs import LIBRARY


@pytest.fixture
def old_hub(hub):
    with tarfile.open(Path(__file__).with_name("format-1.tar.xz")) as archive:
        archive.extractall(hub.path.parent, filter="data")
    return hub


def test_it_is_whole(old_hub):
    then = old_hub.path.with_name("dump.nq").read_text("utf-8")
    assert sorted(old_hub.command("dump").stdout.split("\n")) == sorted(then.split("\n"))


def test_it_answers_queries_and_searches(old_hub):
    (row,) = old_hub.saved("documents", creator="高橋健一", aspect="灯台")
    assert (row["title"], row["date"]) == ("岬の灯台を訪ねて", "2003-05-01")
    (found,) = old_hub.search("written note", creator="Bo Ito")["documents"]
    assert found["doc"] == f"{LIBRARY}notes/1"


def test_it_takes_changes(old_hub):
    old_hub.remove("https://umi.example/links.html")
    old_hub.ingest({"new.md": "# New Tides\n\nBy Ann Lee\n\nThe sea rises.\n"})
    assert old_hub.saved("documents", aspect="灯台") == []
    assert old_hub.search(creator="Ann Lee")["total"] == 4
    assert old_hub.saved("documents", aspect="marine biology", creator="佐藤美咲")
