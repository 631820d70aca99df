"""Choosing formats from the Accept header and the `format` parameter."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from flask import request
from werkzeug.datastructures import MIMEAccept, MultiDict
from werkzeug.http import parse_accept_header

from hub.errors import NotAcceptable
from hub.sparql.formats import GRAPH_FORMATS, TABLE_FORMATS, Wanted

FORMAT_PARAMETERS = ("format", "output", "results")

Formats = Mapping[str, tuple[str, ...]]

_OTHER_NAMES = {
    "ttl": "turtle", "nt": "ntriples", "n-triples": "ntriples", "nq": "nquads", "n-quads": "nquads",
    "json-ld": "jsonld", "rdf": "rdfxml", "rdf+xml": "rdfxml", "srj": "json", "srx": "xml",
}  # fmt: skip
_FOR_A_GRAPH = {"xml": "rdfxml", "json": "jsonld"}


def wanted_formats(given: MultiDict[str, str]) -> Wanted:
    named = tuple(value for name in FORMAT_PARAMETERS for value in given.getlist(name))
    return _wanted(request.headers.get("Accept", ""), named)


def wants_a_page() -> bool:
    """A browser puts HTML first. RDF clients that accept it put it last."""
    first = request.headers.get("Accept", "").partition(",")[0]
    return first == "text/html" and "format" not in request.args


@lru_cache(maxsize=256)
def _wanted(header: str, named: tuple[str, ...]) -> Wanted:
    parsed = parse_accept_header(header or "*/*", MIMEAccept)
    # Parameters, such as a charset or a profile, choose nothing here.
    accept = MIMEAccept([(value.partition(";")[0].strip(), q) for value, q in parsed])
    # An unescaped + in a URL arrives as a space.
    names = [_OTHER_NAMES.get(name := value.lower().replace(" ", "+"), name) for value in named]
    graph_names = [_FOR_A_GRAPH.get(name, name) for name in names]
    if ("text/html", 1) in list(accept) and len(accept) > 1:
        accept = MIMEAccept([("*/*", 1)])  # a browser's taste for XML is not its user's
    wanted = Wanted(_best(TABLE_FORMATS, accept, names), _best(GRAPH_FORMATS, accept, graph_names))
    if not (wanted.table or wanted.graph):
        types = (types[0] for types in (TABLE_FORMATS | GRAPH_FORMATS).values())
        raise NotAcceptable(f"Accept names no format that is offered: {', '.join(types)}")
    return wanted


def _best(formats: Formats, accept: MIMEAccept, names: Sequence[str]) -> str | None:
    """The best that Accept allows. Among equals, one that a parameter names; else the default."""

    def rank(format: str) -> tuple[float, bool, bool]:
        types = formats[format]
        # Other names for a type count only when they are spelled out, not through a wildcard.
        spelled = [q for value, q in accept if value.lower() in types]
        is_named = any(name == format or name in types for name in names)
        return max(spelled, default=accept[types[0]]), is_named, bool(spelled)

    is_open = any(value == "*/*" and quality for value, quality in accept)
    ranks = {format: rank(format) for format in formats}
    named = [format for format, (quality, is_named, _) in ranks.items() if is_named and quality]
    best = max(named if is_open and named else formats, key=lambda format: ranks[format])
    return best if ranks[best][0] else None
