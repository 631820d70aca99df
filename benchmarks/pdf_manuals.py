"""The title and headings of PDF manuals, with bookmarks ignored, against their HTML editions.

    python benchmarks/pdf_manuals.py [--errors] [ROOT]

The manuals are those of the Debian packages below, installed or unpacked under ROOT. The HTML
edition's h1 to h6 are the truth, but for its title, navigation, credits and the labels of notes.
Headings are compared by their letters and digits, without their numbers, which the editions write
differently.
"""

import argparse
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from ingest.content import Content
from ingest.readers.pdf.reader import read_pdf
from ingest.structure.document import Division


class Manual(NamedTuple):
    package: str
    pdf: str
    html: str
    """Its pages, as a pattern. The title is the first heading of the index, or of the only page."""


MANUALS = [
    Manual(
        "debian-reference-en",
        "debian-reference/debian-reference.en.pdf",
        "debian-reference/*.en.html",
    ),
    Manual(
        "debian-reference-ja",
        "debian-reference/debian-reference.ja.pdf",
        "debian-reference/*.ja.html",
    ),
    Manual("maint-guide", "doc/maint-guide/maint-guide.en.pdf", "doc/maint-guide/html/*.html"),
    Manual(
        "maint-guide-ja", "doc/maint-guide-ja/maint-guide.ja.pdf", "doc/maint-guide-ja/html/*.html"
    ),
    Manual(
        "developers-reference",
        "developers-reference/developers-reference.pdf",
        "developers-reference/developers-reference.html",
    ),
    Manual(
        "developers-reference-ja",
        "developers-reference/ja/developers-reference.pdf",
        "developers-reference/ja/developers-reference.html",
    ),
    Manual("debian-faq", "doc/debian/FAQ/debian-faq.en.pdf", "doc/debian/FAQ/*.en.html"),
    Manual("r-doc-pdf r-doc-html", "R/doc/manual/R-intro.pdf", "R/doc/manual/R-intro.html"),
    Manual("bash-doc", "doc/bash/bashref.pdf", "doc/bash/bashref.html"),
    Manual(
        "debian-history",
        "doc/debian-history/docs/project-history.ja.pdf",
        "doc/debian-history/docs/*.ja.html",
    ),
    Manual(
        "installation-guide-amd64",
        "doc/installation-guide-amd64/en/install.en.pdf",
        "doc/installation-guide-amd64/en/*.html",
    ),
    Manual(
        "installation-guide-amd64",
        "doc/installation-guide-amd64/ja/install.ja.pdf",
        "doc/installation-guide-amd64/ja/*.html",
    ),
    Manual(
        "debian-policy",
        "doc/debian-policy/policy.pdf",
        "doc/debian-policy/policy.html/[aciu]*.html",
    ),
    Manual("debmake-doc", "doc/debmake-doc/debmake-doc.ja.pdf", "doc/debmake-doc/html/*.ja.html"),
    Manual("r-doc-pdf r-doc-html", "R/doc/manual/R-lang.pdf", "R/doc/manual/R-lang.html"),
]
HEADINGS = "h1, h2, h3, h4, h5, h6"
NOT_CONTENT = (
    "[role=navigation], .note, .tip, .caution, .warning, .important, "
    ".author, .othercredit, .footnote, .subtitle, .contents-heading"
)
NUMBER = re.compile(
    r"^(?:(?:chapter|appendix|付録) ?[a-z\d]+|第 ?\w+ ?章|[a-z](?=\.)|\d+)(?:\.\d+)*\.?"
)


def key(heading: str) -> str:
    folded = unicodedata.normalize("NFKC", heading).casefold().strip()
    return "".join(filter(str.isalnum, NUMBER.sub("", folded)))


def html_headings(page: Path) -> list[str]:
    tree = LexborHTMLParser(page.read_text("utf-8", "replace"))
    left_out = {node.mem_id for box in tree.css(NOT_CONTENT) for node in box.css(HEADINGS)}
    return [node.text() for node in tree.css(HEADINGS) if node.mem_id not in left_out]


def sections(divisions: Sequence[Division]) -> Iterator[str]:
    for division in divisions:
        if division.kind == "section":
            yield division.title
        yield from sections(division.divisions)


def measure(manual: Manual, share: Path, *, errors: bool) -> tuple[bool, int, int, int]:
    """Whether the title is right; and the headings that are right, found and true."""
    pages = sorted(share.glob(manual.html), key=lambda page: not page.name.startswith("index"))
    title, *headings = (heading for page in pages for heading in html_headings(page))
    pdf = next(share.glob(f"{manual.pdf}*"))  # some are gzipped
    document = read_pdf(Content(pdf.as_uri(), pdf), use_bookmarks=False).document
    assert document
    found, true = Counter(map(key, sections(document.divisions))), Counter(map(key, headings))
    if errors:
        print(
            "  title:",
            document.title,
            "\n  missed:",
            list(true - found),
            "\n  extra:",
            list(found - true),
        )
    right = bool(document.title and key(document.title.value) == key(title))
    return right, (found & true).total(), found.total(), true.total()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", nargs="?", type=Path, default=Path("/"))
    parser.add_argument("--errors", action="store_true", help="list the misses")
    arguments = parser.parse_args()
    share = arguments.root.resolve() / "usr/share"
    print(f"{'':52} title  precision  recall     F1  headings")
    for manual in MANUALS:
        if not any(share.glob(f"{manual.pdf}*")):
            print(f"{manual.pdf:52} needs {manual.package}")
            continue
        title, right, found, true = measure(manual, share, errors=arguments.errors)
        scores = (
            f"{right / max(found, 1):10.3f} {right / true:7.3f} {2 * right / (found + true):6.3f}"
        )
        print(f"{manual.pdf:52} {'right' if title else 'WRONG'} {scores} {true:9}")


if __name__ == "__main__":
    main()
