"""`<meta>` tags: Dublin Core, citation tags, Open Graph and the ordinary names."""

import re
from collections.abc import Iterator

from pyoxigraph import Literal, NamedNode, Quad
from selectolax.lexbor import LexborHTMLParser, LexborNode

from ingest.readers.rdf.citation import Tag, dashed, read_citation
from ingest.readers.rdf.terms import DC, DCTERMS, XHV, iri, labelled, text

# Facebook fixed these prefixes, so pages seldom declare them, and often declare them wrongly.
OPEN_GRAPH = {
    "og": "http://ogp.me/ns#",
    "twitter": "https://dev.twitter.com/cards#",
    **{k: f"http://ogp.me/ns/{k}#" for k in ("article", "book", "fb", "music", "profile", "video")},
}

# The names that give each term of the XHTML vocabulary, the most exact first.
_ORDINARY = {
    "title": "twitter:title",
    "author": "author parsely-author sailthru.author byl",
    "date": """datepublished parsely-pub-date pubdate publishdate publish-date publish_date
        publication_date date sailthru.date""",
    "description": "description twitter:description",
    "keywords": "keywords",
    "application-name": "application-name",
}
# Inside an item of microdata or RDFa, a tag describes that item.
_OF_THE_PAGE = "meta[content]:not(body [itemscope] *):not(body [typeof] *)"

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
_IDENTIFIER_SCHEME = re.compile(r"\b(?:doi|isbn)\b", re.IGNORECASE)


def read_open_graph(tree: LexborHTMLParser, url: str) -> Iterator[Quad]:
    """Open Graph in its proper form, which is RDFa."""
    page = NamedNode(url)
    for tag in tree.css("meta[property][content]"):
        value = tag.attrs.sget("content").strip()
        if value and (predicate := _open_graph(tag.attrs.sget("property").strip().lower())):
            yield Quad(page, predicate, Literal(value))


def read_meta(tree: LexborHTMLParser, url: str, base: str) -> Iterator[Quad]:
    page = NamedNode(url)
    tags: list[Tag] = []
    for node in tree.css("meta[content]"):
        # A property with a colon is RDFa. Without one, it is a slip for a name.
        slip = node.attrs.sget("property")
        name = (node.attrs.sget("name") or ("" if ":" in slip else slip)).strip().lower()
        if name and (content := _content(node)):
            language = node.attrs.get("lang") or node.attrs.get("xml:lang")
            tags.append((name, content, language))
            if predicate := _predicate(name):
                yield Quad(page, predicate, text(_value(node, name, content), language))
    yield from (Quad(page, predicate, value) for predicate, value in read_citation(tags))
    for link in tree.css('link[rel^="dc" i][href]'):
        predicate = _predicate(link.attrs.sget("rel").strip().lower())
        if predicate and (target := iri(link.attrs.sget("href"), base)):
            yield Quad(page, predicate, target)


def read_ordinary_meta(tree: LexborHTMLParser, url: str) -> Iterator[Quad]:
    """The names that belong to no vocabulary, such as `author` and `description`."""
    by_name: dict[str, list[LexborNode]] = {}
    for node in tree.css(_OF_THE_PAGE):
        for attribute in ("name", "property", "itemprop"):
            by_name.setdefault(node.attrs.sget(attribute).strip().lower(), []).append(node)
    for term, names in _ORDINARY.items():
        contents = (_content(node) for name in names.split() for node in by_name.get(name, ()))
        for content in dict.fromkeys(filter(None, contents)):
            yield Quad(NamedNode(url), NamedNode(XHV + term), Literal(content))


def _content(node: LexborNode) -> str:
    return " ".join(node.attrs.sget("content").split())


def _value(node: LexborNode, name: str, content: str) -> str:
    if "identifier" in name and (scheme := _IDENTIFIER_SCHEME.search(node.attrs.sget("scheme"))):
        return labelled(scheme[0].lower(), content)
    return dashed(content, name)


def _open_graph(name: str) -> NamedNode | None:
    prefix, _, local = name.partition(":")
    return iri(OPEN_GRAPH[prefix] + local) if local and prefix in OPEN_GRAPH else None


def _predicate(name: str) -> NamedNode | None:
    if match := _DUBLIN_CORE.fullmatch(name):
        return iri(_dublin_core(*match.groups("")))
    return _open_graph(name) if name.startswith(("og:", "article:")) else None


def _dublin_core(prefix: str, element: str, qualifier: str) -> str:
    if qualifier in _DC_TERMS:  # the old spelling of a refinement: DC.Date.Created
        return _DC_TERMS[qualifier]
    namespace, known = (DC, _DC_TERMS | _DC_ELEMENTS) if prefix == "dc" else (DCTERMS, _DC_TERMS)
    if qualifier and qualifier not in _SAME_MEANING:
        return f"{namespace}{element}.{qualifier}"
    return known.get(element, namespace + element)
