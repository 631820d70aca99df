"""The page of sources and harvests."""

from flask import Blueprint, Response, request

from hub.sparql.rows import saved_rows
from hub.sparql.saved import row_count
from hub.web.pages.rendering import page
from hub.web.service import service

routes = Blueprint("sources", __name__)

_PAGE = 100


@routes.get("/sources")
def sources() -> Response:
    engine, offset = service().engine, row_count("offset", request.args.get("offset", "0"))
    paging = {"limit": str(_PAGE), "offset": str(offset)}
    (totals,) = saved_rows(engine, "totals")
    corrections = saved_rows(engine, "corrections") if totals["stranded"] != "0" else []
    return page(
        "sources.html",
        totals=totals,
        stranded=[row for row in corrections if row["stranded"] == "true"],
        sources=saved_rows(engine, "sources", paging),
        warnings=saved_rows(engine, "warnings", {"limit": str(_PAGE)}),
        harvests=saved_rows(engine, "harvests", {"limit": str(_PAGE)}),
        offset=offset,
        size=_PAGE,
    )
