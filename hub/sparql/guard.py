"""Keeping SERVICE out: Oxigraph would make the request, and has no switch to stop it."""

import re
from string import ascii_lowercase

from pyoxigraph import Store

from hub.errors import BadRequest
from hub.vocabulary import PREFIXES

_SERVICE = re.compile("(servic)(e)", re.IGNORECASE)
_NEARLY_SERVICE = re.compile("servic([a-z])", re.IGNORECASE)


def refuse_service(sparql: str, base: str | None) -> None:
    """Raises `BadRequest` if the query has a SERVICE clause, and `SyntaxError` if it is no query.

    Only Oxigraph's parser can say what Oxigraph takes for a keyword, so it is given the query with
    the word misspelt. In a string, an IRI or a name that changes nothing; as a keyword it fails.
    """
    if not _SERVICE.search(sparql):
        return
    try:
        Store().query(_misspelt(sparql), base_iri=base, prefixes=PREFIXES)
    except SyntaxError:
        # With GRAPH in its place the query parses, if the keyword was all that was wrong.
        as_graph = re.sub(r"service(?:\s*silent)?", "graph", sparql, flags=re.IGNORECASE)
        try:
            Store().query(as_graph, base_iri=base, prefixes=PREFIXES)
        except SyntaxError:
            pass
        else:
            raise BadRequest("SERVICE is not allowed: the hub makes no requests") from None
        raise


def _misspelt(sparql: str) -> str:
    """Names that differ must still differ, so the case is kept and the letter is a new one."""
    taken = {letter.lower() for letter in _NEARLY_SERVICE.findall(sparql)}
    letter = next((letter for letter in ascii_lowercase if letter not in taken), "q")
    return _SERVICE.sub(
        lambda word: word[1] + (letter if word[2] == "e" else letter.upper()), sparql
    )
