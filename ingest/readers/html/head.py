"""A page's hints: what it declares, with its `<title>`, its language and its address."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ada_url import URL
from selectolax.lexbor import LexborHTMLParser

from ingest.declaration import Declaration
from ingest.readers.hints import hints_from, title_hint
from ingest.readers.own_work import OwnWork
from ingest.structure.document import Inferred
from ingest.structure.line import Hints
from ingest.urls import is_web
from ingest.values.dates import clean_date
from ingest.values.text import letters, plain
from ingest.values.titles import SEPARATOR, names_site

_SITE_NAMES = ("og:site_name", "xhv:application-name", "schema:publisher")
_DATE_IN_PATH = re.compile(r"/((?:19|20)\d\d)[/-](\d\d)[/-](\d\d)(?!\d)")


def read_head(
    tree: LexborHTMLParser, url: str, canonical: str | None, declarations: Sequence[Declaration]
) -> Hints:
    title = _title(tree)
    work = OwnWork(declarations, url, canonical, title)
    hosts = [URL(work.address).hostname] if is_web(work.address) else []
    sites = [plain(text) for name in _SITE_NAMES for _, text in work.values(name)][:3]
    sites = sites or _site_in(title, hosts)
    hints = hints_from(work, sites + hosts)
    last_title = title_hint(Inferred(title, ("<title>",)), sites + hosts)
    return replace(
        hints,
        titles=(*hints.titles, last_title) if last_title else hints.titles,
        date=hints.date or _date_in(work.address),
        language=hints.language or (tree.root.attributes.get("lang") if tree.root else None),
        site_name=next(iter(sites), None),
    )


def site_beside(title: str, tree: LexborHTMLParser) -> str | None:
    """What `<title>` has after the page's own title."""
    parts, own = SEPARATOR.split(_title(tree)), letters(title)
    if len(parts) > 1 and own and letters(parts[0]) in own and letters(parts[-1]) not in own:
        return parts[-1]
    return None


def _title(tree: LexborHTMLParser) -> str:
    element = tree.css_first("head > title, body > title")
    return plain(element.text())[:500] if element else ""


def _site_in(title: str, hosts: Sequence[str]) -> list[str]:
    """The site's name as the title spells it, where only its host is known."""
    parts = SEPARATOR.split(title)
    ends = (parts[-1], parts[0]) if len(parts) > 1 else ()
    return [end for end in ends if names_site(end, hosts)][:1]


def _date_in(url: str) -> Inferred | None:
    match = _DATE_IN_PATH.search(url) if is_web(url) else None
    date = clean_date("-".join(match.groups())) if match else None
    return Inferred(date, ("in the page's address",)) if date else None
