"""The rows of a result as plain text, for the hub's own views."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from hub.sparql.engine import Engine
from hub.sparql.evaluate import Query
from hub.sparql.library import shipped_query

Row = dict[str, str]
"""An unbound variable is the empty string."""


Solution = dict[str, dict[str, Any]]
"""The bound variables' terms, as the results' JSON has them."""


def solutions_of(results_json: bytes) -> tuple[list[str], list[Solution]]:
    """The variables and the rows. ASK gives one row with the variable `answer`."""
    results = json.loads(results_json)
    if "boolean" in results:
        return ["answer"], [
            {"answer": {"type": "literal", "value": json.dumps(results["boolean"])}}
        ]
    return results["head"]["vars"], results["results"]["bindings"]


def row_of(names: Sequence[str], solution: Solution) -> Row:
    return {name: term_text(solution.get(name)) for name in names}


def rows_of(results_json: bytes) -> tuple[list[str], list[Row]]:
    names, solutions = solutions_of(results_json)
    return names, [row_of(names, solution) for solution in solutions]


def saved_rows(engine: Engine, name: str, parameters: Mapping[str, str] | None = None) -> list[Row]:
    """Run one of the saved queries that ship with the hub."""
    return rows_of(engine.query(Query(shipped_query(name).bind(parameters or {}))).body)[1]


def term_text(term: dict[str, Any] | None) -> str:
    if not term:
        return ""
    if term["type"] == "triple":
        return f"<<( {' '.join(map(term_text, term['value'].values()))} )>>"
    return str(term["value"])
