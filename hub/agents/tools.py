"""What an agent may do: read, within the limits of any query, and never be misled by a cut."""

import json
import os
import re
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from importlib.resources import files
from typing import Any

from pyoxigraph import Literal, NamedNode, RdfFormat, Store

from hub.errors import BadRequest
from hub.search.parameters import SEARCH_PARAMETERS
from hub.search.request import Search
from hub.search.results import search_in
from hub.sparql.answers import Answer
from hub.sparql.engine import Engine
from hub.sparql.evaluate import Query
from hub.sparql.formats import Wanted
from hub.sparql.library import Library
from hub.sparql.planning import plan
from hub.sparql.rows import rows_of
from hub.sparql.saved import SavedQuery, row_count
from hub.vocabulary import PREFIXES, prefixed

MOST_CHARACTERS = 40_000
"""An answer has to fit in a model's context."""
_USUAL_ROWS = 100
_TOOL_NAME = re.compile(r"[A-Za-z0-9_.-]{1,128}")
_TERMS = """SELECT ?term ?domain ?comment {
  ?term rdfs:comment ?comment OPTIONAL { ?term rdfs:domain ?domain }
} ORDER BY ?domain ?term"""

Arguments = Mapping[str, Any]


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: Mapping[str, Mapping[str, Any]]
    """A JSON Schema for each."""
    required: tuple[str, ...]
    run: Callable[[Arguments], dict[str, Any]]
    title: str | None = None

    def call(self, arguments: Arguments) -> dict[str, Any]:
        given = {name: value for name, value in arguments.items() if value is not None}
        if unknown := given.keys() - self.parameters.keys():
            right = ", ".join(self.parameters) or "none"
            raise BadRequest(f"{self.name} has no parameter {min(unknown)!r}; it takes: {right}")
        if missing := [name for name in self.required if name not in given]:
            raise BadRequest(f"{self.name} needs the parameter {missing[0]!r}")
        return self.run(given)


def tools(engine: Engine, library: Library) -> Iterator[Tool]:
    yield Tool(
        "search",
        "Find documents by words, creator, date and aspect, with facet counts. Start here; then "
        "read a hit with `outline` and `section-text`.",
        SEARCH_PARAMETERS,
        (),
        partial(_search, engine),
    )
    yield Tool(
        "schema",
        "The hub's prefixes, classes and properties, and example queries. Read it before `sparql`.",
        {},
        (),
        lambda _: _schema(library),
    )
    yield Tool(
        "sparql",
        "Run a read-only SPARQL 1.1 query. The prefixes of `schema` are predeclared.",
        {"query": {"type": "string"}},
        ("query",),
        lambda given: _shown(engine.query(Query(str(given["query"]))), "use LIMIT and OFFSET"),
    )
    queries = library.all()[0]
    names = {saved.name for saved in queries}
    for saved in queries:
        yield Tool(
            _tool_name(saved.name, names),
            f"{saved.summary}. {saved.description}".strip(),
            {p.name: p.json_schema for p in saved.parameters.values()},
            tuple(p.name for p in saved.parameters.values() if p.must_be_given),
            partial(_saved, engine, saved),
            title=saved.name,
        )


def _tool_name(name: str, saved_names: Container[str]) -> str:
    """A file may be called anything, but a client may refuse all tools for one bad name."""
    if name in ("search", "schema", "sparql"):
        if f"saved-{name}" not in saved_names:
            return f"saved-{name}"
    elif _TOOL_NAME.fullmatch(name):
        return name
    words = "-".join(re.findall("[A-Za-z0-9]+", name))[:40]
    mark = blake2b(os.fsencode(name), digest_size=4).hexdigest()
    return "-".join(filter(None, ("saved", words, mark)))


def _search(engine: Engine, given: Arguments) -> dict[str, Any]:
    lists = {name: value if isinstance(value, list) else [value] for name, value in given.items()}
    search = Search.parse((name, str(one)) for name, values in lists.items() for one in values)
    results: dict[str, Any] = dict(engine.ask(search_in, search))
    results["documents"] = _fitting(results["documents"])
    if (end := search.offset + len(results["documents"])) < results["total"]:
        results["cut_off"] = f"There are more documents: go on with offset={end}."
    return results


def _saved(engine: Engine, saved: SavedQuery, given: Arguments) -> dict[str, Any]:
    values = saved.values({name: str(value) for name, value in given.items()})
    if not saved.is_paged:
        return _shown(engine.query(plan(saved, values, Wanted())), "narrow the parameters")
    limit = row_count("limit", values.get("limit", str(_USUAL_ROWS)))
    one_more = values | {"limit": str(limit + 1)}
    return _shown(engine.query(plan(saved, one_more, Wanted())), "go on with `offset`", limit)


def _shown(answer: Answer, cure: str, limit: int | None = None) -> dict[str, Any]:
    if answer.format == "turtle":
        turtle = answer.body.decode()
        note = {"cut_off": f"This is only the beginning: {cure}."}
        return {"turtle": turtle[:MOST_CHARACTERS], **(note if turtle[MOST_CHARACTERS:] else {})}
    _, rows = rows_of(answer.body)
    shown: dict[str, Any] = {"rows": _fitting(rows[:limit])}
    if len(shown["rows"]) < len(rows):
        shown["cut_off"] = f"These are only the first {len(shown['rows'])} rows: {cure}."
    return shown


def _fitting(items: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """As many as fit. If not even the first does, its long texts are cut, and say so."""
    room = MOST_CHARACTERS
    for count, item in enumerate(items):
        room -= len(json.dumps(item, ensure_ascii=False))
        if room < 0:
            return items[:count] or [{name: _cut(value) for name, value in item.items()}]
    return items


def _cut(value: object) -> object:
    if isinstance(value, str) and (left := len(value) - MOST_CHARACTERS) > 0:
        note = f"cut off: {left} more characters; read on with SUBSTR in `sparql`"
        return f"{value[:MOST_CHARACTERS]} [{note}]"
    return value


def _schema(library: Library) -> dict[str, Any]:
    ontology = Store()
    for file in files("hub.ontology").iterdir():
        if file.name.endswith(".ttl"):
            ontology.load(file.read_bytes(), RdfFormat.TURTLE)
    rows: Any = ontology.query(_TERMS, prefixes=PREFIXES)
    return {
        "prefixes": PREFIXES,
        "terms": [_defined(*row) for row in rows],
        "examples": {saved.summary: saved.example for saved in library.all()[0]},
    }


def _defined(term: NamedNode, domain: NamedNode | None, comment: Literal) -> str:
    owner = f" (of {prefixed(domain.value)})" if domain else ""
    return f"{prefixed(term.value)}{owner}: {comment.value}"
