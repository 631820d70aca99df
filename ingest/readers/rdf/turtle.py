"""Turtle and its family: N-Triples, N-Quads, TriG and N3."""

import re
from collections.abc import Iterator
from typing import IO

from pyoxigraph import DefaultGraph, Quad, RdfFormat, parse

from ingest.content import HEAD_SIZE, Content
from ingest.declaration import Declaration, Statements
from ingest.errors import Unreadable
from ingest.readers.rdf.streams import open_text
from ingest.readers.rdf.terms import mended, tolerating
from ingest.reading import Reading

# The narrowest first: a file is named for the first syntax that reads it.
_SYNTAXES = {
    "ntriples": RdfFormat.N_TRIPLES,
    "nquads": RdfFormat.N_QUADS,
    "turtle": RdfFormat.TURTLE,
    "trig": RdfFormat.TRIG,
    "n3": RdfFormat.N3,
}
# No `<p><b><i>`: an opening IRI is absolute, or empty, or a fragment.
_OPENING = re.compile(
    r"(?:\s|#.*)*+(?:@?(?i:prefix|base|version)\b|<(?:[A-Za-z][\w+.-]*:|#|>)|_:|\[|\{|(?i:graph)\b)"
)


def labelled_syntax(content: Content) -> str | None:
    """The syntax that the extension or the media type names."""
    for syntax, format in _SYNTAXES.items():
        if content.suffix == f".{format.file_extension}" or content.media_type == format.media_type:
            return syntax
    return None


def looks_like_turtle(content: Content) -> bool:
    """Its head holds statements and nothing else."""
    return bool(_OPENING.match(content.head_text)) and any(
        _reads_head(content, syntax) for syntax in _SYNTAXES
    )


def _reads_head(content: Content, syntax: str) -> bool:
    head, statements = content.head_text, 0
    try:
        for _ in _quads(head, syntax, content.url, lenient=True):
            statements += 1
    except SyntaxError as error:
        cut_short = len(content.head) == HEAD_SIZE or "Unexpected end" in error.msg
        return bool(statements) and cut_short and (error.end_lineno or 0) >= head.count("\n")
    return bool(statements)


def read_turtle(content: Content) -> Iterator[Reading]:
    labelled = labelled_syntax(content)
    errors: dict[str, SyntaxError] = {}
    for syntax in sorted(_SYNTAXES, key=lambda syntax: syntax != labelled):
        try:
            yield _reading(content, syntax)
            return
        except SyntaxError as error:
            errors[syntax] = error
    # The syntax that got furthest is the one that was meant.
    furthest = max(errors.values(), key=lambda error: error.lineno or 0)
    raise Unreadable(_described(furthest)) from furthest


def _reading(content: Content, syntax: str) -> Reading:
    warnings = []
    try:
        with open_text(content) as text:
            statements = Statements(_quads(text, syntax, content.url, lenient=False))
    except SyntaxError as error:
        if "Invalid IRI" not in error.msg:
            raise
        with open_text(content) as text:
            statements = Statements(mended(_quads(text, syntax, content.url, lenient=True)))
        warnings.append(f"invalid IRIs were percent-encoded; the first is at {_described(error)}")
    return Reading(content.url, syntax, (Declaration(syntax, statements),), warnings=(*warnings,))


def _quads(text: str | IO[str], syntax: str, base: str, lenient: bool) -> Iterator[Quad]:
    quads = parse(text, _SYNTAXES[syntax], base_iri=base, lenient=lenient)
    if syntax != "n3":
        return quads
    # N3 without its rules: what stands inside a formula is quoted, not stated.
    ground = tolerating(quads, "variables are not allowed")
    return (quad for quad in ground if isinstance(quad.graph_name, DefaultGraph))


def _described(error: SyntaxError) -> str:
    cause = error.msg.partition(": ")[2] if error.msg.startswith("Parser error") else error.msg
    cause = " ".join(cause.split())[:200]
    return f"line {error.lineno}: {cause}" if error.lineno else cause
