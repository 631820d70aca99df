"""A site's own index: a page that lists the site's pages under headings."""

from collections import defaultdict
from collections.abc import Sequence

from ingest.aspects.links import Chain, Entry, Section
from ingest.aspects.sites import is_same_site
from ingest.readers.html.links.passages import Passage
from ingest.readers.html.links.sections import PROSE_PER_ENTRY
from ingest.urls import absolute, address_of, without_anchor

_MIN_ENTRIES = 3
_MIN_HEADINGS = 2
_MIN_IN_A_SECTION = 2
"""A heading over one link is as a rule the name of what it leads to."""


def read_index(passages: Sequence[Passage], url: str, base: str, title: str) -> tuple[Section, ...]:
    """Empty unless the page is, in the main, such a list."""
    listed: dict[Chain, dict[str, Entry]] = defaultdict(dict)
    # Not a lesser label, which on such pages is a date or a field's name; nor a linked title.
    headings = {p.line.text for p in passages if p.line.level and not p.entries} - {title}
    own = others = 0
    for passage in passages:
        if target := passage.entries and _own_page(passage, url, base):
            own += 1
            chain = tuple(heading for heading in passage.chain if heading.text in headings)
            listed[chain].setdefault(address_of(target), Entry(target))
        else:
            others += len(passage.entries)
    prose = sum(len(p.line.text) for p in passages if not (p.entries or p.describes))
    if own < max(_MIN_ENTRIES, others + prose / PROSE_PER_ENTRY):
        return ()
    if sum(map(bool, listed)) < _MIN_HEADINGS:  # one heading sorts nothing
        return ()
    return tuple(
        Section(chain, tuple(entries.values()))
        for chain, entries in listed.items()
        if chain and len(entries) >= _MIN_IN_A_SECTION
    )


def _own_page(passage: Passage, url: str, base: str) -> str | None:
    """Where the line's first link leads, if that is on the site or among the same local files."""
    href = next((anchor.href for anchor in passage.line.anchors if anchor.text), "#")
    if href.startswith("#") or not (target := absolute(href, base)):
        return None
    target = without_anchor(target)
    is_own = is_same_site(target, url) or target[:5] == url[:5] == "file:"
    return target if is_own and address_of(target) != address_of(url) else None
