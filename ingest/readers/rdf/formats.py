"""The formats whose whole content is declared metadata.

Content decides. An extension or a media type counts only when nothing else explains the content,
so that a broken RDF file is an error and not a text document.
"""

import re
from collections.abc import Iterator

from ingest.content import Content
from ingest.readers.rdf.feeds import looks_like_feed, read_feed
from ingest.readers.rdf.jsonld import is_labelled_jsonld, looks_like_jsonld, read_jsonld
from ingest.readers.rdf.rdfxml import looks_like_rdfxml, read_rdfxml
from ingest.readers.rdf.turtle import labelled_syntax, looks_like_turtle, read_turtle
from ingest.readers.rdf.xml import root_of
from ingest.reading import Format, Reading

_XML_SUFFIXES = {".rdf", ".rdfs", ".rss", ".atom"}
_XML_TYPES = {"application/rdf+xml", "application/rss+xml", "application/atom+xml"}
_HTML_TAG = re.compile(r"\s*(?=<).*?<(?:!doctype html|html|head|body)\b", re.IGNORECASE | re.DOTALL)


def _is_labelled(content: Content) -> bool:
    is_xml = content.suffix in _XML_SUFFIXES or content.media_type in _XML_TYPES
    is_xml |= content.suffix == ".owl" and content.head_text.startswith("<")  # OWL has other forms
    if not (is_xml or is_labelled_jsonld(content) or labelled_syntax(content)):
        return False
    # An error page, or a code host's view of a file, comes under the file's name.
    is_page = content.media_type == "text/html" or _HTML_TAG.match(content.head_text)
    return not is_page and not (is_xml and root_of(content.head_text))


def _read_as_labelled(content: Content) -> Iterator[Reading]:
    if is_labelled_jsonld(content):
        return read_jsonld(content)
    return read_turtle(content) if labelled_syntax(content) else read_rdfxml(content)


RDF_FORMATS: tuple[Format, ...] = (
    Format("feed", looks_like_feed, read_feed),
    Format("rdfxml", looks_like_rdfxml, read_rdfxml),
    Format("jsonld", looks_like_jsonld, read_jsonld),
    Format("turtle", looks_like_turtle, read_turtle),
    Format("rdf", _is_labelled, _read_as_labelled),
)
