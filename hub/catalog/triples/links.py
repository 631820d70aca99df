"""A link collection as triples. They hold all that aspects are made from."""

import json
import struct
from base64 import b64encode
from collections.abc import Iterator, Mapping

from pyoxigraph import Literal, NamedNode

from hub.catalog.records.stored_links import HEADING_SEPARATOR, Wording, section_iri
from hub.catalog.terms import Statement
from hub.vocabulary import MH, RDF, XSD
from ingest.aspects.links import Links
from ingest.aspects.opinion import Collection, Opinion
from ingest.aspects.sketch import Sketch
from ingest.aspects.weighing import opinions_of


def describe_links(url: str, links: Links) -> Iterator[Statement]:
    """The object of each mh:target gets a record."""
    opinions = opinions_of(url, links)
    if opinions:
        yield from _describe_collection(opinions[0].collection)
    for section, opinion in zip(links.sections, opinions, strict=True):
        node = section_iri(opinion)
        wording: Wording = {entry.url: (entry.name, entry.description) for entry in section.entries}
        yield from _describe_opinion(node, opinion)
        yield node, MH.linkWording, _json_literal(wording)
        yield from ((node, MH.target, NamedNode(target)) for target in wording)
    if links.index:
        yield NamedNode(url), RDF.type, MH.SiteIndex
    for section in links.index:
        path = Literal(HEADING_SEPARATOR.join(heading.text for heading in reversed(section.chain)))
        yield from ((NamedNode(entry.url), MH.listedUnder, path) for entry in section.entries)


def _describe_collection(collection: Collection) -> Iterator[Statement]:
    node = NamedNode(collection.url)
    yield node, RDF.type, MH.LinkCollection
    yield node, MH.targetCount, Literal(collection.size)
    yield node, MH.targetSketch, _sketch_literal(collection.targets)
    yield node, MH.filingSketch, _sketch_literal(collection.filings)


def _describe_opinion(node: NamedNode, opinion: Opinion) -> Iterator[Statement]:
    yield node, RDF.type, MH.LinkSection
    yield node, MH.collection, NamedNode(opinion.collection.url)
    yield node, MH.headingPath, Literal(opinion.path)
    if opinion.label:
        yield node, MH.sectionLabel, Literal(opinion.label)
    yield node, MH.keywordWeights, _json_literal(opinion.keywords)
    yield node, MH.termWeights, _json_literal(opinion.terms)
    yield node, MH.orderSketch, _sketch_literal(opinion.order)


def _json_literal(value: Mapping[str, object]) -> Literal:
    return Literal(json.dumps(value, ensure_ascii=False, separators=(",", ":")), datatype=RDF.JSON)


def _sketch_literal(sketch: Sketch) -> Literal:
    data = struct.pack(f">{len(sketch)}I", *sketch)
    return Literal(b64encode(data).decode(), datatype=XSD.base64Binary)
