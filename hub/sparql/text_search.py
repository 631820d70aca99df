"""Text search inside SPARQL: `?doc mh:search "words"`, or `(?doc ?score) mh:search "words"`.

The pattern is replaced by a VALUES block of its hits, which joins far faster than a function.
"""

from collections.abc import Sequence
from itertools import accumulate

from pyoxigraph import QuerySolutions, Store

from hub.errors import BadRequest
from hub.search.request import Search
from hub.search.results import newest, scores
from hub.sparql.tokens import FORMS, Token, named_tokens, place
from hub.store.generations import Generation
from hub.vocabulary import MH, PREFIXES

_USAGE = 'begin a statement with `?doc mh:search "words"` or `(?doc ?score) mh:search "words"`'


def with_hits(sparql: str, base: str | None, generation: Generation) -> str:
    if "search" not in sparql:
        return sparql
    named = list(named_tokens(sparql, PREFIXES))
    tokens = [token for token, _ in named]
    uses = [at for at, (_, iri) in enumerate(named) if iri == MH.search.value]
    if uses:  # first, so that a mistake is reported where the user wrote it
        Store().query(sparql, base_iri=base, prefixes=PREFIXES)
    for at in reversed(uses):
        start, end, block = _replacement(tokens, at, generation)
        sparql = sparql[:start] + block + sparql[end:]
    return _with_template(sparql, tokens) if uses else sparql


def with_page(sparql: str, page: Search, generation: Generation) -> str:
    documents = " ".join(f"<{doc}>" for doc in newest(generation, page))
    return sparql.replace("WHERE {", f"WHERE {{ VALUES ?doc {{ {documents} }}", 1)


def _with_template(sparql: str, written: Sequence[Token]) -> str:
    """CONSTRUCT WHERE takes no VALUES, so its pattern as it was written becomes the template."""
    at = next(at for at, token in enumerate(written) if token[0].upper() in FORMS)
    form = written[at]
    if form[0].upper() != "CONSTRUCT" or written[at + 1][0] == "{":
        return sparql
    braces = [token for token in written if token[0] in ("{", "}")]
    depths = accumulate(1 if brace[0] == "{" else -1 for brace in braces)
    closing = next(brace for brace, depth in zip(braces, depths, strict=True) if not depth)
    template = form.string[braces[0].start() : closing.end()]
    return f"{sparql[: form.end()]} {template}{sparql[form.end() :]}"


def _replacement(tokens: Sequence[Token], at: int, generation: Generation) -> tuple[int, int, str]:
    first = at - 4 if tokens[at - 1][0] == ")" else at - 1
    subject = [token[0] for token in tokens[first:at] if token.lastgroup == "variable"]
    if not (
        len(subject) == (1 if first == at - 1 else 2) == len(set(subject))
        and tokens[first - 1][0] in ("{", "}", ".", ")")
        and tokens[at + 1].lastgroup == "string"
        and tokens[at + 2][0] not in (",", "@", "^")
    ):
        line, column = place(tokens[at].string, tokens[at].start())
        raise BadRequest(f"line {line}, column {column}: {_USAGE}")
    hits = scores(generation, _text_of(tokens[at + 1][0]))
    with_score = len(subject) == 2
    rows = (f"(<{doc}> {score:.6e})" if with_score else f"(<{doc}>)" for doc, score in hits.items())
    block = f"VALUES ({' '.join(subject)}) {{ {' '.join(rows)} }} "
    if tokens[at + 2][0] != ";":
        return tokens[first].start(), tokens[at + 1].end(), block
    goes_on = tokens[at + 3][0] not in (".", "}")
    return tokens[first].start(), tokens[at + 2].end(), block + (subject[0] + " ") * goes_on


def _text_of(string: str) -> str:
    rows = Store().query(f"SELECT ({string} AS ?text) {{}}")
    assert isinstance(rows, QuerySolutions)
    return str(next(rows)[0].value)
