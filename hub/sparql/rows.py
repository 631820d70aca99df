"""The rows of a result as plain text, for the hub's own views."""

import json
from collections.abc import Mapping
from typing import Any

from hub.sparql.engine import Engine
from hub.sparql.evaluate import Query
from hub.sparql.library import shipped_query

Row = dict[str, str]
"""An unbound variable is the empty string."""


def rows_of(results_json: bytes) -> tuple[list[str], list[Row]]:
    """The variables and the rows. ASK gives one row with the variable `answer`."""
    results = json.loads(results_json)
    if "boolean" in results:
        return ["answer"], [{"answer": json.dumps(results["boolean"])}]
    names = results["head"]["vars"]
    bindings = results["results"]["bindings"]
    return names, [{name: term_text(row.get(name)) for name in names} for row in bindings]


def saved_rows(engine: Engine, name: str, parameters: Mapping[str, str] | None = None) -> list[Row]:
    """Run one of the saved queries that ship with the hub."""
    return rows_of(engine.query(Query(shipped_query(name).bind(parameters or {}))).body)[1]


def term_text(term: dict[str, Any] | None) -> str:
    if not term:
        return ""
    if term["type"] == "triple":
        return f"<<( {' '.join(map(term_text, term['value'].values()))} )>>"
    return str(term["value"])
