"""/sparql: the SPARQL 1.1 Protocol, for queries."""

from difflib import get_close_matches
from urllib.parse import parse_qsl

from flask import Blueprint, Response, request, url_for
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import UnsupportedMediaType

from hub.errors import BadRequest
from hub.sparql.answers import write_graph
from hub.sparql.evaluate import Query
from hub.sparql.mistakes import NO_UPDATE
from hub.web.bodies import limit_body, utf8
from hub.web.negotiation import FORMAT_PARAMETERS, wanted_formats, wants_a_page
from hub.web.replies import reply, reply_to_query
from hub.web.self_description import asked_for, service_description
from hub.web.service import root_url, service

routes = Blueprint("protocol", __name__)

_FORM = "application/x-www-form-urlencoded"
_DIRECT = "application/sparql-query"
_PARAMETERS = ("query", "default-graph-uri", "named-graph-uri")
_RDFLIB_DEFAULT = "urn:x-rdflib:default"


@routes.route("/sparql/", methods=["GET", "POST"])
@routes.route("/sparql", methods=["GET", "POST"])
def sparql() -> Response:
    hub, root = service(), root_url()
    limit_body(hub.settings.max_query, "--max-query")
    given = _parameters()
    wanted = wanted_formats(given)
    if "query" not in given and request.method != "POST":
        if wants_a_page():
            return Response(status=303, headers={"Location": url_for("editor.editor")})
        limit = hub.settings.limits.max_result
        return reply((root, wanted), lambda: write_graph(service_description(root), wanted, limit))
    if len(queries := given.getlist("query")) != 1:
        raise BadRequest(f"give exactly one `query`, not {len(queries)}")
    return reply_to_query(
        Query(
            queries[0],
            wanted,
            base=f"{root}/sparql",
            default_graphs=_graphs(given, "default-graph-uri"),
            named_graphs=_graphs(given, "named-graph-uri"),
            extra=asked_for(queries[0], root, hub.library, hub.statistics),
        )
    )


def _parameters() -> MultiDict[str, str]:
    posted = _posted() if request.method == "POST" else []
    given = MultiDict([*request.args.items(multi=True), *posted])
    if "update" in given:
        raise BadRequest(NO_UPDATE)
    # Clients send other servers' parameters, which mean nothing here; but a slip in ours would
    # quietly give another answer.
    for name in given.keys() - {*_PARAMETERS, *FORMAT_PARAMETERS}:
        for meant in get_close_matches(name.lower()[:100], _PARAMETERS, 1, cutoff=0.75):
            raise BadRequest(f"there is no parameter {name!r}; did you mean {meant}?")
    return given


def _posted() -> list[tuple[str, str]]:
    if request.mimetype == "application/sparql-update":
        raise BadRequest(NO_UPDATE)
    charset = request.mimetype_params.get("charset", "utf-8").lower()
    if request.mimetype not in (_FORM, _DIRECT) or charset not in ("utf-8", "utf8", "us-ascii"):
        raise UnsupportedMediaType(f"post a query as {_FORM} or {_DIRECT}, in UTF-8")
    body = request.get_data()
    if request.mimetype == _DIRECT:
        return [("query", utf8(body))]
    # Latin-1 carries the bytes through unchanged.
    fields = parse_qsl(body.decode("latin-1"), keep_blank_values=True, encoding="latin-1")
    return [(utf8(name.encode("latin-1")), utf8(value.encode("latin-1"))) for name, value in fields]


def _graphs(given: MultiDict[str, str], name: str) -> tuple[str, ...]:
    names = (iri for iri in given.getlist(name) if iri and iri != _RDFLIB_DEFAULT)
    return tuple(dict.fromkeys(names))
