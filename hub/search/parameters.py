"""The parameters of a search as JSON Schema, for OpenAPI and for agents."""

from typing import Any

from hub.search.request import DEEPEST, FACETS, MOST_DOCUMENTS, MOST_FACET_VALUES, SORTS, Search


def _any_of(description: str) -> dict[str, Any]:
    return {"type": "array", "items": {"type": "string"}, "description": description}


def _number(default: int, most: int, description: str) -> dict[str, Any]:
    bounds = {"minimum": 0, "maximum": most}
    return {"type": "integer", **bounds, "default": default, "description": description}


_DATE = {"type": "string", "description": "A year, a month or a day, which is included."}

SEARCH_PARAMETERS: dict[str, dict[str, Any]] = {
    "q": {"type": "string", "description": 'Words, "phrases" and -words to leave out.'},
    "creator": _any_of("Whole names; a document must have one of them."),
    "aspect": _any_of("Keywords under which link collections file the document."),
    "from": _DATE,
    "to": _DATE,
    "site": _any_of("Hosts, such as example.org."),
    "format": _any_of("Formats of documents, such as html or pdf."),
    "language": _any_of("Languages, such as en or ja."),
    "sort": {"type": "string", "enum": list(SORTS), "description": "Without words, by date."},
    "limit": _number(Search.limit, MOST_DOCUMENTS, "The documents on a page."),
    "offset": _number(0, DEEPEST, "The documents to skip."),
    "facets": {"type": "string", "description": f"The facets to count, of {','.join(FACETS)}."},
    "facet_size": _number(Search.facet_size, MOST_FACET_VALUES, "The values for each facet."),
}
