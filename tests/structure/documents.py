"""Reading a document as the hub does, and looking at the result."""

from textwrap import dedent

from ingest.content import Content
from ingest.readers.formats import read


def readings(body, name):
    data = dedent(body).lstrip("\n").encode() if isinstance(body, str) else body
    return list(read(Content(f"https://example.org/{name}", data)))


def document(body, name="a.txt"):
    return readings(body, name)[0].document


def front(found):
    """Title, creators, date and addressees."""
    return (
        found.title and found.title.value,
        [each.value for each in found.creators],
        found.date and found.date.value,
        [each.value for each in found.addressees],
    )


def outline(found, depth=0):
    """A line a division: indented by its depth, and an item in brackets."""
    rows = []
    for each in found.divisions:
        rows.append("  " * depth + (each.title if each.kind == "section" else f"[{each.title}]"))
        rows += outline(each, depth + 1)
    return rows


def all_text(found):
    own = [getattr(found, "title", None) if hasattr(found, "kind") else "", found.text]
    return "\n".join([*own, *map(all_text, found.divisions)])
