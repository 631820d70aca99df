"""What front matter declares."""

import pytest

from tests.rdf.readings import DCTERMS, SITE, quads, reading, values
from tests.structure.documents import all_text, front, readings

BLOCK = "---\ntitle: Tides\nauthors: [Zoe Young, Mia Novak, Ann Lee]\ndate: 2021\n---\n"
PROSE = "The tide turns twice a day, and the ferry has to wait for it.\n"


@pytest.mark.parametrize(
    ("entries", "term", "expected"),
    [
        ("abstract: |\n  We count\n  snails.", "abstract", ["We count snails."]),
        ("excerpt: Snails", "description", ["Snails"]),
        ("author: {given: Ann, family: Lee}", "creator", ["Ann Lee"]),
        ("authors:\n- given-names: Ann\n  family-names: Lee\n- Bo", "creator", ["Ann Lee", "Bo"]),
        ("author:\n- name: {first: Ann, last: Lee}", "creator", ["Ann Lee"]),
        ("author: ~", "creator", []),
        ("published: true", "issued", []),
        ("last_modified_at: 2021-03-04", "modified", ["2021-03-04"]),
        ("doi: 10.1000/x\narxiv: 1907.00010", "identifier", ["doi:10.1000/x", "arXiv:1907.00010"]),
        ("doi: https://doi.org/10.1000/x", "identifier", ["https://doi.org/10.1000/x"]),
        ("container-title: Shore Notes", "isPartOf", ["Shore Notes"]),
        ("subtitle: A guide", "alternative", []),
        ("tags: [tides, sea]\nkeywords: a, b", "subject", ["tides", "sea", "a, b"]),
        ("title: Tides: a guide\ntags: [tides, sea]", "subject", ["tides", "sea"]),
        ("lang: no", "language", ["no"]),
    ],
)
def test_keys(entries, term, expected):
    result = reading("a.md", f"---\n{entries}\n---\n{PROSE}")
    assert values(result, DCTERMS + term, f"{SITE}/a.md") == expected


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", ["a.md", "a.html", "a.txt"])
def test_any_text_file_may_begin_with_it(name, line_end):
    result = reading(name, (BLOCK + PROSE).replace("\n", line_end))
    found = result.document
    assert [each.syntax for each in result.declarations] == ["front-matter"]
    assert front(found) == ("Tides", ["Zoe Young", "Mia Novak", "Ann Lee"], "2021", [])
    assert (found.title.line, found.date.line) == (2, 4)
    assert all_text(found).strip() == PROSE.strip()


@pytest.mark.parametrize("block", ["---\n---\n", "---\nlayout: none\n---\n"])
def test_a_block_that_says_nothing_leaves_the_page_its_hints(block):
    found = reading("a.html", f"{block}<title>Tides</title><p>{PROSE}").document
    assert (found.title.value, all_text(found).strip()) == ("Tides", PROSE.strip())


@pytest.mark.parametrize("opening", ["% Tides\n", "---\nTo: Ann Lee\nRe: Tides\n---\n"])
def test_what_only_looks_like_it_stays_text(opening):
    result = reading("a.txt", f"{opening}\n{PROSE}")
    assert not quads(result)
    assert "Tides" in repr(result.document)


def test_an_attachment_declares_nothing():
    headers = "From: ann@example.org\nSubject: Notes\nContent-Type: multipart/mixed; boundary=b\n"
    part = "Content-Type: text/markdown\nContent-Disposition: attachment; filename=a.md\n"
    mail = f"{headers}\n--b\n\nHere.\n--b\n{part}\n{BLOCK}{PROSE}--b--\n"
    _, attached = readings(mail, "a.eml")
    assert (attached.document.title.value, attached.declarations) == ("Tides", ())
