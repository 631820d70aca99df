"""Valid RDF terms out of what people write."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from urllib.parse import quote

from pyoxigraph import BlankNode, Literal, NamedNode, Quad

from ingest.urls import absolute

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
XSD = "http://www.w3.org/2001/XMLSchema#"
DC = "http://purl.org/dc/elements/1.1/"
DCTERMS = "http://purl.org/dc/terms/"
BIBO = "http://purl.org/ontology/bibo/"
PRISM = "http://prismstandard.org/namespaces/basic/2.0/"
XHV = "http://www.w3.org/1999/xhtml/vocab#"
RSS = "http://purl.org/rss/1.0/"

TYPE = NamedNode(f"{RDF}type")

Resource = NamedNode | BlankNode
Term = Resource | Literal

_NEED_A_LANGUAGE = {f"{RDF}langString", f"{RDF}dirLangString"}
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:")
_NOT_IN_IRI = re.compile(r"""[\x00-\x20\x7f-\x9f"<>\\^`{|}\[\]\ufffd]|%(?![0-9A-Fa-f]{2})""")
_DAY, _TIME, _ZONE = r"-?\d{4,}-\d\d-\d\d", r"\d\d:\d\d:\d\d(?:\.\d+)?", r"(?:Z|[+-]\d\d:\d\d)?"
_TEMPORAL = re.compile(
    rf"(?P<date>{_DAY}{_ZONE})|(?P<time>{_TIME}{_ZONE})|(?P<dateTime>{_DAY}T{_TIME}{_ZONE})"
    r"|(?P<gYearMonth>-?\d{4,}-\d\d)|(?P<gYear>-?\d{4,})"
    r"|(?P<duration>-?P(?=.)(?:\d+Y)?(?:\d+M)?(?:\d+D)?(?:T(?=.)(?:\d+H)?(?:\d+M)?(?:[\d.]+S)?)?)",
    re.ASCII,
)


def iri(reference: str, base: str | None = None) -> NamedNode | None:
    """An absolute IRI stays as written, unlike a URL, except for what no IRI may hold."""
    reference = reference.strip()
    if not _SCHEME.match(reference):
        resolved = absolute(reference, base)
        return NamedNode(resolved) if resolved else None
    if node := _named(reference):
        return node
    rest, mark, fragment = _NOT_IN_IRI.sub(lambda m: quote(m[0]), reference).partition("#")
    return _named(rest + mark + fragment.replace("#", "%23"))


def _named(value: str) -> NamedNode | None:
    try:
        return NamedNode(value)
    except ValueError:
        return None


@lru_cache(maxsize=256)
def language_tag(written: str) -> str | None:
    """`ja_JP` is read as `ja-jp`; what is no language tag at all gives None."""
    try:
        return Literal("", language=written.strip().replace("_", "-")).language
    except ValueError:
        return None


def text(value: str, language: str | None = None) -> Literal:
    return Literal(value, language=language_tag(language) if language else None)


def labelled(label: str, identifier: str) -> str:
    """As in `doi:10.1000/x`, unless it already says what it is."""
    says_so = identifier.lower().startswith((label.lower(), "http:", "https:", "urn:", "info:"))
    return identifier if says_so else f"{label}:{identifier}"


def typed_text(value: str, datatype: NamedNode | None, language: str | None = None) -> Literal:
    if datatype is None or datatype.value in _NEED_A_LANGUAGE:
        return text(value, language)
    return Literal(value, datatype=datatype)


def temporal(value: str, language: str | None = None) -> Literal:
    """A date, time or duration with the datatype that its form shows; otherwise plain text."""
    if match := _TEMPORAL.fullmatch(value):
        return Literal(value, datatype=NamedNode(f"{XSD}{match.lastgroup}"))
    return text(value, language)


def tolerating(quads: Iterator[Quad], harmless: str) -> Iterator[Quad]:
    """Oxigraph's parsers go on after an error. This lets them, if its message has these words."""
    while True:
        try:
            yield from quads
            return
        except SyntaxError as error:
            if harmless not in error.msg:
                raise


def mended(quads: Iterable[Quad]) -> Iterator[Quad]:
    """A lenient parser's quads, made valid. One with an IRI beyond repair is left out."""
    for quad in quads:
        terms = [_mended(term) for term in quad]
        if all(term is not None for term in terms):
            yield Quad(*terms)  # type: ignore[arg-type]


def _mended(term: object) -> object:
    if isinstance(term, NamedNode):
        return iri(term.value)
    if not isinstance(term, Literal) or term.direction:
        return term
    return typed_text(term.value, iri(term.datatype.value), term.language)
