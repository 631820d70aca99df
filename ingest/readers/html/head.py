"""What a page says of itself outside its text: `<title>`, meta tags and JSON-LD."""

import json
import re
from collections.abc import Iterator
from html import unescape
from typing import Any
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser

from ingest.structure.document import Inferred
from ingest.structure.line import Hints
from ingest.urls import is_web
from ingest.values.dates import parse_date
from ingest.values.text import letters, tidy

# Each in the order of trust. "ld:" marks a property of the page's JSON-LD work.
_TITLES = ("citation_title", "ld:headline", "og:title", "twitter:title", "dc.title", "<title>")
_CREATORS = (
    *("citation_author", "ld:author", "dc.creator", "dcterms.creator", "author", "parsely-author"),
    *("sailthru.author", "article:author", "byl", "ld:creator"),
)
_DATES = (
    *("citation_publication_date", "citation_date", "ld:datepublished", "article:published_time"),
    *("datepublished", "og:published_time", "og:article:published_time", "parsely-pub-date"),
    *("dcterms.issued", "dc.date.issued", "pubdate", "publishdate", "publish-date", "publish_date"),
    *("publication_date", "dc.date", "dcterms.date", "date", "sailthru.date", "dcterms.created"),
    *("ld:datecreated", "ld:uploaddate", "ld:datemodified", "article:modified_time"),
)
_SITE_NAMES = ("og:site_name", "application-name", "ld:publisher")
_WORK = re.compile(r"Article|Posting|Report|Review|Recipe|HowTo|Thesis|Book")
_SEPARATOR = re.compile(r"\s+[-–—―|·•»«/~]{1,2}\s+|\s*(?:[|｜]|::)\s*")
_DATE_IN_PATH = re.compile(r"/((?:19|20)\d\d)[/-](\d\d)[/-](\d\d)(?!\d)")

Metadata = dict[str, list[str]]


def read_head(tree: LexborHTMLParser, url: str) -> Hints:
    metadata = _metadata(tree)
    canonical = tree.css_first("link[rel=canonical][href]")
    url = (canonical and canonical.attributes["href"]) or metadata.get("og:url", [url])[0]
    titles = list(_values(metadata, _TITLES))
    site_name = next((name.value for name in _values(metadata, _SITE_NAMES)), None)
    site_name = site_name or _site_in(titles, _host(url))
    creators = list(_values(metadata, _CREATORS))
    return Hints(
        titles=tuple(
            Inferred(_without_site(title.value, site_name, _host(url)), title.evidence)
            for title in titles
        ),
        creators=tuple(creators),
        date=next(_dates(metadata, url), None),
        language=tree.root.attributes.get("lang") if tree.root else None,
        site_name=site_name,
    )


def site_beside(title: str, tree: LexborHTMLParser) -> str | None:
    """What `<title>` has after the page's own title."""
    element = tree.css_first("title")
    parts = _SEPARATOR.split(tidy(element.text())[:500]) if element else []
    own = letters(title)
    if len(parts) > 1 and own and letters(parts[0]) in own and letters(parts[-1]) not in own:
        return parts[-1]
    return None


def _metadata(tree: LexborHTMLParser) -> Metadata:
    metadata: Metadata = {}
    for node in tree.css("meta[content]"):
        attributes = node.attributes
        name = attributes.get("property") or attributes.get("name") or attributes.get("itemprop")
        metadata.setdefault((name or "").lower(), []).append(attributes["content"] or "")
    if title := tree.css_first("head > title, body > title"):
        metadata["<title>"] = [title.text()]
    return metadata | _json_ld(tree)


def _json_ld(tree: LexborHTMLParser) -> Metadata:
    nodes = list(_json_nodes(tree))
    by_id = {str(node.get("@id")): node for node in nodes if "name" in node}
    works = [node for node in nodes if _WORK.search(str(node.get("@type")))]
    pages = [node for node in nodes if "WebPage" in str(node.get("@type"))]
    metadata: Metadata = {}
    for node in (*pages[:1], *works[:1]):
        for key, values in node.items():
            named = (
                each.get("name") or by_id.get(str(each.get("@id", "")), {}).get("name")
                if isinstance(each, dict)
                else each
                for each in _listed(values)
            )
            if texts := [unescape(each) for each in named if isinstance(each, str)]:
                metadata[f"ld:{key.lower()}"] = texts
    return metadata


def _json_nodes(tree: LexborHTMLParser) -> Iterator[dict[str, Any]]:
    for script in tree.css('script[type="application/ld+json" i]'):
        try:
            data = json.loads(script.text(), strict=False)
        except (ValueError, RecursionError):
            continue  # the reader of embedded RDF repairs it, or warns
        for top in _listed(data):
            graph = _listed(top.get("@graph", top)) if isinstance(top, dict) else []
            yield from (node for node in graph if isinstance(node, dict))


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _values(metadata: Metadata, names: tuple[str, ...]) -> Iterator[Inferred]:
    for name in names:
        source = f"JSON-LD {name[3:]}" if name.startswith("ld:") else f"meta tag {name}"
        for value in metadata.get(name, ()):
            # JSON can spell half of a surrogate pair, which is not text.
            if value := tidy(value[:500]).encode(errors="replace").decode():
                yield Inferred(value, (name if name == "<title>" else source,))


def _dates(metadata: Metadata, url: str) -> Iterator[Inferred]:
    for written in _values(metadata, _DATES):
        if date := parse_date(written.value):
            yield Inferred(date, written.evidence)
    match = _DATE_IN_PATH.search(url) if is_web(url) else None
    if match and (date := parse_date("-".join(match.groups()))):
        yield Inferred(date, ("in the page's address",))


def _host(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").removeprefix("www.")
    except ValueError:
        return ""


def _site_in(titles: list[Inferred], host: str) -> str | None:
    parts = _SEPARATOR.split(titles[-1].value) if titles else []
    ends = (parts[-1], parts[0]) if len(parts) > 1 else ()
    return next((part for part in ends if _is_site(part, None, host)), None)


def _is_site(part: str, site_name: str | None, host: str) -> bool:
    key, site = letters(part), letters(site_name or "")
    if len(key) < 2:
        return False
    named = bool(site) and (key in site or (site in key and len(key) < len(site) + 12))
    return named or key.removeprefix("the") in (letters(host), *map(letters, host.split(".")[:-1]))


def _without_site(title: str, site_name: str | None, host: str) -> str:
    separators = list(_SEPARATOR.finditer(title))
    if separators and _is_site(title[separators[-1].end() :], site_name, host):
        return title[: separators[-1].start()]
    if separators and _is_site(title[: separators[0].start()], site_name, host):
        return title[separators[0].end() :]
    for colon in (": ", "："):
        if site_name and title.startswith(site_name + colon):
            return title.removeprefix(site_name + colon)
        if site_name and title.endswith(colon + site_name):
            return title.removesuffix(colon + site_name)
    return title
