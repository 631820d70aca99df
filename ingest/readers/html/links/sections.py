"""Whether a page, or a part of it, is a link collection; and its entries by section."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from ingest.aspects.heading_phrases import label_of
from ingest.aspects.keywords import keyword_key
from ingest.aspects.links import Chain, Entry, Heading, Section
from ingest.aspects.sites import is_same_site
from ingest.readers.html.links.housekeeping import is_housekeeping, without_preface
from ingest.readers.html.links.labels import find_categories
from ingest.readers.html.links.passages import Passage
from ingest.readers.html.links.titles import announces_links
from ingest.readers.html.links.wording import is_side_link
from ingest.urls import address_of, site_of

MIN_ENTRIES = 5
MIN_ANNOUNCED_ENTRIES = 2
_MAX_INTRODUCTION = 300
PROSE_PER_ENTRY = 120
"""Characters of other text that weigh as much as one entry."""
_PREAMBLE_SHARE = 0.08
_MIN_INDEX = 5
_SHARING = re.compile(r"/(?:share|sharer|sharer\.php|shareArticle|intent/\w+)/?(?:\?|$)")
_INDEX_LETTER = re.compile(r"\W*(?:\w(?: ?[-–~〜] ?\w)?(?<![㐀-鿿])|[ぁ-ヺ]行)\W*")


def is_collection(passages: Sequence[Passage], url: str, titles: Iterable[str]) -> bool:
    """Whether these lines are, in the main, links to other people's pages."""
    entries = [entry for passage in passages for entry in passage.entries if entry.url]
    outward = [entry for entry in entries if not is_same_site(entry.url, url)]
    prose = sum(len(p.line.text) for p in passages if not (p.entries or p.describes))
    share = len(outward) / (len(entries) + prose / PROSE_PER_ENTRY or 1)
    if any(map(announces_links, titles)):
        return len(outward) >= MIN_ANNOUNCED_ENTRIES and share >= 0.25
    # Publications and downloads are many links to few sites, and seldom bear names.
    sites = {site_of(entry.url) for entry in outward}
    is_varied = len(sites) >= min(max(MIN_ENTRIES - 1, len(outward) / 3), 20)
    return len(outward) >= MIN_ENTRIES and is_varied and share >= 0.5


def read_sections(
    passages: Sequence[Passage], url: str, title: str, *, whole: bool
) -> tuple[Section, ...]:
    """If the page is no collection as a `whole`, only the sections that are one by themselves."""
    filed: dict[Chain, list[Entry]] = defaultdict(list)
    introductions: dict[Chain, str] = {}
    for chain, lines in _by_chain(passages, title).items():
        entries = [entry for passage in lines for entry in passage.entries]
        if not entries or is_housekeeping(chain, entries):
            continue
        if whole or is_collection(lines, url, [heading.text for heading in chain[:2]]):
            introductions[chain] = _introduction(lines)
            chain, entries = _without_own_name(chain, lines)
            filed[chain] += entries
    sections = (section(chain, filed[chain], url, introductions.get(chain, "")) for chain in filed)
    return tuple(filter(None, sections))


def section(chain: Chain, entries: Iterable[Entry], url: str, intro: str = "") -> Section | None:
    """Each page of another site once; None if there is none."""
    outward: dict[str, Entry] = {}
    for entry in entries:
        for target in (entry.url, *entry.other_urls):
            if target and not is_same_site(target, url) and not _SHARING.search(target):
                outward.setdefault(address_of(target), Entry(target, entry.name, entry.description))
    return Section(chain, tuple(outward.values()), intro) if outward else None


def _by_chain(passages: Sequence[Passage], title: str) -> dict[Chain, list[Passage]]:
    """Under what classifies them: a table's category does, the title and an index do not."""
    texts = {heading.text for chain in {p.chain for p in passages} for heading in chain}
    letters = {text for text in texts if _INDEX_LETTER.fullmatch(text)}
    idle = {title, *(letters if len(letters) >= _MIN_INDEX else ())}
    categories = find_categories(passages)

    def filing(passage: Passage) -> Chain:
        category = categories.get(passage.cell.row) if passage.cell else None
        return (Heading(category, "label"), *passage.chain) if category else passage.chain

    by_chain: dict[Chain, list[Passage]] = defaultdict(list)
    for chain, lines in groupby(passages, filing):
        by_chain[tuple(heading for heading in chain if heading.text not in idle)] += lines
    by_chain = without_preface(by_chain)
    unfiled = sum(len(passage.entries) for passage in by_chain.get((), ()))
    if unfiled < _PREAMBLE_SHARE * sum(len(passage.entries) for passage in passages):
        by_chain.pop((), None)  # badges, sponsors and sister sites, above a list that has headings
    return by_chain


def _introduction(passages: Sequence[Passage]) -> str:
    first = passages[0]
    is_text = not (first.entries or first.line.level or first.depth or first.cell)
    return first.line.text[:_MAX_INTRODUCTION] if is_text else ""


def _without_own_name(chain: Chain, passages: Sequence[Passage]) -> tuple[Chain, list[Entry]]:
    """A heading over one thing is that thing's name, and no view of it."""
    entries = [entry for passage in passages for entry in passage.entries]
    if not chain:
        return chain, entries
    first, name, introduction = entries[0], label_of(chain[0].text), _introduction(passages)
    if len(entries) == 1 and keyword_key(first.name) == keyword_key(name):
        return chain[1:], entries
    is_card = len(entries) == 1 and introduction
    has_side_links = all(is_side_link(p.spots[0]) for p in passages if p.entries)
    if (is_card or has_side_links) and not any(entry.name for entry in entries):
        return chain[1:], [Entry(first.url, name, first.description or introduction)]
    return chain, entries
