"""The page of a document or any other resource, and the form that corrects a document."""

from flask import Blueprint, Response, request

from hub import corrections
from hub.catalog.records.fields import CORRECTABLE, FIELDS
from hub.catalog.records.stored_aspects import KEYWORD_SEPARATOR
from hub.errors import BadRequest
from hub.web.bodies import limit_body
from hub.web.guards import require_token
from hub.web.pages.grids import grids
from hub.web.pages.outline import sections_of
from hub.web.pages.rendering import link, page
from hub.web.pages.resource_view import MOST_ROWS, MOST_STATEMENTS, gather
from hub.web.service import service

routes = Blueprint("document", __name__)


def resource_page(iri: str) -> Response:
    view = service().engine.ask(gather, iri)
    return page(
        "document.html" if view.fields else "resource.html",
        view=view,
        serves_files=service().settings.serves_files,
        fields=FIELDS,
        grids=list(grids(view.rows.get("table-cells", []))),
        sections=sections_of(view.rows.get("section-text", [])),
        cut={name for name, rows in view.rows.items() if len(rows) == MOST_ROWS[name]},
        statements_are_cut=len(view.statements) == MOST_STATEMENTS,
        keyword_separator=KEYWORD_SEPARATOR,
        is_writable=bool(service().settings.token),
    )


@routes.post("/correct")
def correct() -> Response:
    """The token comes with each form and never in a cookie, so no other site can post this."""
    hub = service()
    limit_body(hub.settings.max_query, "--max-query")
    form = request.form
    require_token(form.get("token"))
    if not (iri := form.get("iri")):
        raise BadRequest("give the document as `iri`")
    # Only what was edited is a correction: the rest goes on following its sources.
    changes = {
        name: form[name].splitlines() if field.many else [form[name]]
        for name, field in CORRECTABLE.items()
        if name in form and form[name].splitlines() != form.get(f"old-{name}", "\0").splitlines()
    }
    for name in corrections.ASPECT_CHANGES:
        if keywords := [keyword for keyword in form.getlist(name) if keyword.strip()]:
            changes[name] = keywords
    with hub.writer() as writer:
        if "undo" in form:
            corrections.undo(writer, iri)
        elif changes:
            corrections.correct(writer, iri, changes)
    return Response(status=303, headers={"Location": link("descriptions.resource", [("iri", iri)])})
