"""A site's own index: a page that lists the site's pages under headings."""

from collections import defaultdict
from collections.abc import Sequence

from ingest.aspects.links import Chain, Entry, Section
from ingest.aspects.sites import is_same_site
from ingest.readers.html.links.passages import Passage
from ingest.readers.html.links.sections import PROSE_PER_ENTRY
from ingest.urls import absolute, address_of, without_anchor

_MIN_ENTRIES = 3


def read_index(passages: Sequence[Passage], url: str, base: str, title: str) -> tuple[Section, ...]:
    """Empty unless the page is, in the main, such a list."""
    listed: dict[Chain, dict[str, Entry]] = defaultdict(dict)
    own = others = 0
    for passage in passages:
        if target := passage.entries and _own_page(passage, url, base):
            own += 1
            chain = tuple(heading for heading in passage.chain if heading.text != title)
            listed[chain].setdefault(address_of(target), Entry(target))
        else:
            others += len(passage.entries)
    prose = sum(len(p.line.text) for p in passages if not (p.entries or p.describes))
    if own < max(_MIN_ENTRIES, others + prose / PROSE_PER_ENTRY):
        return ()
    # A heading that is a link is the title of a post, and the links below it are the post's.
    titles = {p.line.text for p in passages if p.line.level and p.entries}
    return tuple(
        Section(chain, tuple(entries.values()))
        for chain, entries in listed.items()
        if chain and titles.isdisjoint(heading.text for heading in chain)
    )


def _own_page(passage: Passage, url: str, base: str) -> str | None:
    """Where the line's first link leads, if that is on the site or among the same local files."""
    href = next((anchor.href for anchor in passage.line.anchors if anchor.text), "#")
    if href.startswith("#") or not (target := absolute(href, base)):
        return None
    target = without_anchor(target)
    is_own = is_same_site(target, url) or target[:5] == url[:5] == "file:"
    return target if is_own and address_of(target) != address_of(url) else None
