"""The formats whose whole content is declared metadata."""

from collections.abc import Iterator

from pyoxigraph import RdfFormat, parse

from ingest.content import Content
from ingest.errors import Unreadable
from ingest.rdf.declaration import Declaration, Statements
from ingest.reading import Format, Reading

_SYNTAXES = {".ttl": "turtle", ".nt": "ntriples", ".nq": "nquads", ".trig": "trig"}


def _read(content: Content) -> Iterator[Reading]:
    syntax, format = _SYNTAXES[content.suffix], RdfFormat.from_extension(content.suffix[1:])
    try:
        with content.open() as stream:
            statements = Statements(parse(stream, format, base_iri=content.url))
    except SyntaxError as error:
        raise Unreadable(error.msg) from error
    yield Reading(content.url, syntax, declarations=(Declaration(syntax, statements),))


RDF_FORMATS: tuple[Format, ...] = (Format("rdf", lambda c: c.suffix in _SYNTAXES, _read),)
