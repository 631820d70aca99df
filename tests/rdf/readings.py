"""Reading some text as a file or a page, and looking at what it declares."""

from ingest.content import Content
from ingest.readers.formats import read

SITE = "http://site.example"
DC = "http://purl.org/dc/elements/1.1/"
DCTERMS = "http://purl.org/dc/terms/"
RSS = "http://purl.org/rss/1.0/"
SCHEMA = "http://schema.org/"
NAMESPACES = f'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:dc="{DC}"'


def content(name, body, media_type=""):
    return Content(f"{SITE}/{name}", body.encode() if isinstance(body, str) else body, media_type)


def reading(name, body, media_type=""):
    (only,) = read(content(name, body, media_type))
    return only


def quads(reading):
    return [quad for declaration in reading.declarations for quad in declaration.statements]


def values(reading, predicate, subject=None):
    return [
        quad.object.value
        for quad in quads(reading)
        if quad.predicate.value == predicate and subject in (None, quad.subject.value)
    ]
