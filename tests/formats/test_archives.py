import gzip
import io
import tarfile
import zipfile
from email.message import EmailMessage
from urllib.parse import unquote

import docx
import pytest

from ingest.content import Content
from ingest.errors import Unreadable
from ingest.harvest.lead import Expect
from ingest.harvest.survey import survey
from ingest.readers.archive.limits import MOST_BYTES, MOST_MEMBERS
from tests.structure.documents import readings
from tests.support.archives import response
from tests.support.containers import epub_of, tar_of, zip_of
from tests.support.hubs import BASE

NOTES = {"notes/snails.md": "# Snails\n\nThey are slow.", "./slugs.md": "# Slugs\n\nNo shell."}


def members(data, name="a.zip"):
    """Each one's error, or else its format."""
    found = (each for each in readings(data, name) if each.format)
    return {unquote(each.url.partition("#")[2]): each.error or each.format for each in found}


def with_first_entry(data, offset, value):
    """Change a field of a zip's list of members."""
    at = data.index(b"PK\x01\x02") + offset
    return data[:at] + value + data[at + len(value) :]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.zip", zip_of(NOTES)),
        ("a.tar", tar_of(NOTES)),
        ("a.tgz", tar_of(NOTES, "gz")),
        ("a.tar.gz", tar_of(NOTES, "gz")),
        ("a.tar.bz2", tar_of(NOTES, "bz2")),
        ("A.TAR.XZ", tar_of(NOTES, "xz")),
        ("really-a-tar.zip", tar_of(NOTES)),
        ("really-a-zip.tar", zip_of(NOTES)),
        ("download", zip_of(NOTES)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_members_are_read_under_their_paths(name, data):
    assert members(data, name) == {"notes/snails.md": "markdown", "slugs.md": "markdown"}


def test_members_are_records_that_keep_their_urls_and_go_with_the_archive(hub):
    hub.ingest({"a.zip": zip_of(NOTES)})
    hub.ingest({"a.zip": zip_of({"new.md": "# New", "notes/snails.md": "# Snails"})})
    assert hub.titles() == ["New", "Snails"]
    assert hub.record(f"{BASE}a.zip#notes/snails.md")["title"] == ["Snails"]
    hub.remove("a.zip")
    assert hub.titles() == []


def test_a_member_is_found_by_its_name_and_its_folders(hub):
    inner = zip_of({"予定表.md": "# Plan"})
    hub.ingest({"backup.zip": zip_of({"budget/old.zip": inner, "b.md": "# Other"})})
    for word in "予定表", "budget":
        assert [each["title"] for each in hub.search(word)["documents"]] == ["Plan"]


def test_what_members_declare_of_themselves_stays_apart(hub):
    turtle = '<> <http://purl.org/dc/terms/title> "{}" .'
    page = '<html><p about="" property="http://purl.org/dc/terms/title">Three</p>'
    files = {"1.ttl": turtle.format("One"), "2.ttl": turtle.format("Two"), "3.html": page}
    hub.ingest({"a.zip": zip_of(files)})
    assert hub.titles() == ["One", "Three", "Two"]


def test_a_relative_link_does_not_lead_beside_the_archive():
    (page,) = readings(zip_of({"a.md": "See [b](b.md) and [c](https://c.example/)."}), "a.zip")
    assert [link.url for link in page.links.links] == ["https://c.example/"]


def test_hidden_members_are_passed_over_and_unknown_ones_counted(hub):
    files = {"__MACOSX/._a.md": "x", ".git/a.md": "x", "d/": "", "a.md": "# A", "d/b.bin": "\0"}
    (outcome,) = hub.ingest({"a.zip": zip_of(files)})
    assert outcome.warnings == ("members of a kind that is not read were skipped: 1 (d/b.bin)",)
    assert hub.titles() == ["A"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("資料/予定表.md", "cp932"),
        ("表.md", "cp932"),
        ("①ソフト.md", "cp932"),
        ("資料.md", "utf-8"),
        ("Übung Müller Größe.md", "cp437"),
    ],
)
def test_names_in_a_zip_that_does_not_state_their_encoding(name, encoding):
    written = name.encode(encoding)
    stand_in = "x" * len(written)
    data = zip_of({stand_in: "# A"}).replace(stand_in.encode(), written)
    assert list(members(data)) == [name]


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp", "utf-8"])
def test_japanese_names_in_a_tar(encoding):
    assert list(members(tar_of({"予定表.md": "# A"}, encoding=encoding), "a.tar")) == ["予定表.md"]


def test_two_members_with_one_path_are_both_read():
    assert list(members(zip_of({"a.md": "# A", "../a.md": "# B"}))) == ["a.md", "a.md;2"]


@pytest.mark.parametrize(
    ("offset", "value", "cause"),
    [
        (8, b"\x01", "it is encrypted"),
        (10, b"\x09", "it is packed by a method that cannot be read"),
        (16, b"\0\0\0\0", "it is cut off or damaged"),
    ],
)
def test_a_bad_member_costs_one_line(offset, value, cause):
    data = with_first_entry(zip_of(NOTES), offset, value)
    assert members(data) == {"notes/snails.md": cause, "slugs.md": "markdown"}


def test_a_cut_tar_gives_the_members_before_the_cut():
    found = members(tar_of(NOTES)[:1100], "a.tar")
    assert found["notes/snails.md"] == "markdown"
    assert "cut off" in found[""]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.zip", b"", "it is empty"),
        ("a.zip", zip_of({}), "it is empty"),
        ("a.tar", tar_of({}), "it is empty"),
        ("a.zip", zip_of(NOTES)[:-30], "cut off"),
        ("a.tar.xz", tar_of(NOTES, "xz")[:40], "cut off"),
        ("a.zip", b"<html>Not found</html>", "no zip or tar"),
        ("a.zip", with_first_entry(zip_of({"a.md": "# A"}), 8, b"\x01"), "it is encrypted"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_gets_a_clear_line(name, data, cause):
    with pytest.raises(Unreadable, match=cause):
        readings(data, name)


def test_an_archive_is_refused_by_the_sizes_that_it_states():
    entry = tarfile.TarInfo("a.txt")
    entry.size = MOST_BYTES + 1
    huge_zip = with_first_entry(zip_of(NOTES), 24, entry.size.to_bytes(4, "little"))
    for data, name in (huge_zip, "a.zip"), (gzip.compress(entry.tobuf() + bytes(9999)), "a.tgz"):
        with pytest.raises(Unreadable, match="limit of 1 GB"):
            readings(data, name)


def test_the_limit_of_members_counts_those_of_inner_archives():
    half = zip_of({f".{n}": "" for n in range(MOST_MEMBERS // 2)}, zipfile.ZIP_STORED)
    found = members(zip_of({"1.zip": half, "2.zip": half, "a.md": "# A"}))
    assert list(found) == ["2.zip", "a.md"]
    assert "limit of 20,000 members" in found["2.zip"]


def test_archives_are_opened_three_deep():
    third = zip_of({"a.md": "# A", "4.zip": zip_of(NOTES)})
    assert members(zip_of({"2.tgz": tar_of({"3.zip": third}, "gz")})) == {
        "2.tgz/3.zip/a.md": "markdown",
        "2.tgz/3.zip/4.zip": "it is over the limit of 3 archives, one inside another",
    }


def test_documents_that_are_zips_are_not_taken_for_archives():
    word = docx.Document()
    word.add_paragraph("Snails are slow.")
    word.save(saved := io.BytesIO())
    book = epub_of({"1.xhtml": "<p>Snails are slow.</p>"})
    crawl = zip_of({"datapackage.json": "{}", "archive/a.warc": response("/", "<html>Snails")})
    assert members(saved.getvalue()) == {"": "docx"}
    assert members(book) == {"": "epub"}
    assert members(crawl) == {"": "html"}
    assert members(zip_of({"a.docx": saved.getvalue()})) == {"a.docx": "docx"}
    assert members(zip_of(NOTES), "program.jar") == {}


def test_a_member_speaks_for_no_other_url(hub):
    files = {"a.warc": response("/", "<p>A</p>"), "b.nq": "<a:s> <a:p> <a:o> <a:graph> ."}
    (outcome,) = hub.ingest({"a.zip": zip_of(files)})
    assert "unpack it first" in outcome.errors[0]
    assert hub.select("SELECT * { GRAPH <a:graph> { ?s ?p ?o } }") == []
    assert hub.column("SELECT ?o { <a:s> <a:p> ?o }") == ["a:o"]


def test_the_messages_of_an_mbox_are_below_it():
    mbox = "From a Mon Jan  1 00:00:00 2024\nMessage-ID: <1@a>\nSubject: Hi\n\nHello"
    assert members(zip_of({"in.mbox": mbox})) == {"in.mbox/1@a": "mail"}


@pytest.mark.parametrize("expect", Expect)
def test_a_harvest_opens_no_archive(expect):
    assert survey(Content("https://example.org/download", zip_of(NOTES)), expect)[1] == []


def test_an_archive_that_is_attached_to_mail_gets_a_line():
    mail = EmailMessage()
    mail["Subject"] = "Notes"
    mail.add_attachment(zip_of(NOTES), "application", "zip", filename="notes.zip")
    (message,) = readings(mail.as_bytes(), "a.eml")
    assert "notes.zip is not opened" in message.warnings[0]


def test_a_damaged_attachment_stays_among_the_warnings_of_its_message(hub):
    mail = EmailMessage()
    mail["Subject"] = "Notes"
    mail.add_attachment(b"PK\3\4", "application", "octet-stream", filename="notes.docx")
    hub.ingest({"a.eml": mail.as_bytes()})
    (row,) = hub.select("SELECT ?warning { ?source mh:warning ?warning }")
    assert "notes.docx: it is damaged" in str(row)
