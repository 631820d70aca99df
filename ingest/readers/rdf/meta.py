"""`<meta>` tags: Dublin Core, Highwire's citation tags and Open Graph. All describe the page."""

import re
from collections.abc import Iterator

from pyoxigraph import Literal, NamedNode, Quad
from selectolax.lexbor import LexborHTMLParser

from ingest.readers.rdf.terms import DC, DCTERMS, iri, text

# Facebook fixed these prefixes, so pages seldom declare them, and often declare them wrongly.
OPEN_GRAPH = {
    "og": "http://ogp.me/ns#",
    "twitter": "https://dev.twitter.com/cards#",
    **{k: f"http://ogp.me/ns/{k}#" for k in ("article", "book", "fb", "music", "profile", "video")},
}

_BIBO = "http://purl.org/ontology/bibo/"
_CITATION = {
    "title": f"{DCTERMS}title",
    "author": f"{DCTERMS}creator",
    "authors": f"{DCTERMS}creator",
    "date": f"{DCTERMS}issued",
    "publication_date": f"{DCTERMS}issued",
    "year": f"{DCTERMS}date",
    "online_date": f"{DCTERMS}available",
    "abstract": f"{DCTERMS}abstract",
    "keyword": f"{DCTERMS}subject",
    "keywords": f"{DCTERMS}subject",
    "language": f"{DCTERMS}language",
    "publisher": f"{DCTERMS}publisher",
    "dissertation_institution": f"{DCTERMS}publisher",
    "technical_report_institution": f"{DCTERMS}publisher",
    "journal_title": f"{DCTERMS}isPartOf",
    "conference_title": f"{DCTERMS}isPartOf",
    "inbook_title": f"{DCTERMS}isPartOf",
    "pdf_url": f"{DCTERMS}hasFormat",
    "reference": f"{DCTERMS}references",
    "firstpage": f"{_BIBO}pageStart",
    "lastpage": f"{_BIBO}pageEnd",
    **{name: _BIBO + name for name in ("doi", "isbn", "issn", "issue", "pmid", "volume")},
}
_LISTS = {"citation_authors", "citation_keywords"}  # separated by semicolons

_ELEMENTS = """contributor coverage creator date description format identifier language publisher
    relation rights source subject title type"""
_REFINEMENTS = """abstract accessRights accrualMethod accrualPeriodicity accrualPolicy alternative
    audience available bibliographicCitation conformsTo created dateAccepted dateCopyrighted
    dateSubmitted educationLevel extent hasFormat hasPart hasVersion instructionalMethod isFormatOf
    isPartOf isReferencedBy isReplacedBy isRequiredBy issued isVersionOf license mediator medium
    modified provenance references replaces requires rightsHolder spatial tableOfContents temporal
    valid"""
_DC_ELEMENTS = {name: DC + name for name in _ELEMENTS.split()}
_DC_TERMS = {name.lower(): DCTERMS + name for name in f"{_ELEMENTS} {_REFINEMENTS}".split()}
# Qualifiers that leave the element's meaning as it is. Others, like DC.Creator.Email, do not.
_SAME_MEANING = {"personalname", "corporatename", "name", "main", "keyword", "keywords"}

_DUBLIN_CORE = re.compile(r"(dc|dcterms|dct)[.:]([a-z][\w-]*)(?:\.([\w.-]+))?", re.ASCII)
_SLASHED_DATE = re.compile(r"(\d{4})/(\d\d?)(?:/(\d\d?))?")


def read_open_graph(tree: LexborHTMLParser, url: str) -> Iterator[Quad]:
    """Open Graph in its proper form, which is RDFa."""
    page = NamedNode(url)
    for tag in tree.css("meta[property][content]"):
        value = tag.attrs.sget("content").strip()
        if value and (predicate := _open_graph(tag.attrs.sget("property").strip())):
            yield Quad(page, predicate, Literal(value))


def read_meta(tree: LexborHTMLParser, url: str, base: str) -> Iterator[Quad]:
    page = NamedNode(url)
    for tag in tree.css("meta[name][content]"):
        name = tag.attrs.sget("name").strip().lower()
        if predicate := _predicate(name):
            content = " ".join(tag.attrs.sget("content").split())
            language = tag.attrs.get("lang") or tag.attrs.get("xml:lang")
            for value in content.split(";") if name in _LISTS else [content]:
                if value := value.strip():
                    yield Quad(page, predicate, text(_dashed(value, name), language))
    for link in tree.css('link[rel^="dc" i][href]'):
        predicate = _predicate(link.attrs.sget("rel").strip().lower())
        if predicate and (target := iri(link.attrs.sget("href"), base)):
            yield Quad(page, predicate, target)


def _open_graph(name: str) -> NamedNode | None:
    prefix, _, local = name.partition(":")
    return iri(OPEN_GRAPH[prefix] + local) if local and prefix in OPEN_GRAPH else None


def _predicate(name: str) -> NamedNode | None:
    if name.startswith("citation_"):
        return iri(_CITATION.get(name.removeprefix("citation_"), ""))
    if match := _DUBLIN_CORE.fullmatch(name):
        return iri(_dublin_core(*match.groups("")))
    # Twitter's tags only repeat the others.
    return _open_graph(name) if name.startswith(("og:", "article:")) else None


def _dublin_core(prefix: str, element: str, qualifier: str) -> str:
    if qualifier in _DC_TERMS:  # the old spelling of a refinement: DC.Date.Created
        return _DC_TERMS[qualifier]
    namespace, known = (DC, _DC_TERMS | _DC_ELEMENTS) if prefix == "dc" else (DCTERMS, _DC_TERMS)
    if qualifier and qualifier not in _SAME_MEANING:
        return f"{namespace}{element}.{qualifier}"
    return known.get(element, namespace + element)


def _dashed(value: str, name: str) -> str:
    """Citation tags write 2003/4/1."""
    match = _SLASHED_DATE.fullmatch(value) if "date" in name else None
    return "-".join(part.zfill(2) for part in match.groups() if part) if match else value
