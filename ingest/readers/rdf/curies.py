"""How RDFa abbreviates IRIs: prefixes, a default vocabulary, and a few bare terms."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pyoxigraph import BlankNode, NamedNode

from ingest.readers.rdf.meta import OPEN_GRAPH
from ingest.readers.rdf.terms import DC, DCTERMS, RDF, XSD, Resource, iri

_W3 = "http://www.w3.org/"
_XHTML = f"{_W3}1999/xhtml/vocab#"
RDFA = f"{_W3}ns/rdfa#"

# RDFa's initial context (https://www.w3.org/2011/rdfa-context/rdfa-1.1), and Open Graph's.
_PREFIXES = OPEN_GRAPH | {
    "": _XHTML,
    "as": "https://www.w3.org/ns/activitystreams#",
    "cc": "http://creativecommons.org/ns#",
    "csvw": f"{_W3}ns/csvw#",
    "ctag": "http://commontag.org/ns#",
    "dc": DCTERMS,
    "dc11": DC,
    "dcat": f"{_W3}ns/dcat#",
    "dcterms": DCTERMS,
    "dqv": f"{_W3}ns/dqv#",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "gr": "http://purl.org/goodrelations/v1#",
    "grddl": f"{_W3}2003/g/data-view#",
    "ical": f"{_W3}2002/12/cal/icaltzd#",
    "ldp": f"{_W3}ns/ldp#",
    "ma": f"{_W3}ns/ma-ont#",
    "oa": f"{_W3}ns/oa#",
    "odrl": f"{_W3}ns/odrl/2/",
    "org": f"{_W3}ns/org#",
    "owl": f"{_W3}2002/07/owl#",
    "prov": f"{_W3}ns/prov#",
    "qb": "http://purl.org/linked-data/cube#",
    "rdf": RDF,
    "rdfa": RDFA,
    "rdfs": f"{_W3}2000/01/rdf-schema#",
    "rev": "http://purl.org/stuff/rev#",
    "rif": f"{_W3}2007/rif#",
    "rr": f"{_W3}ns/r2rml#",
    "schema": "http://schema.org/",
    "sd": f"{_W3}ns/sparql-service-description#",
    "sioc": "http://rdfs.org/sioc/ns#",
    "skos": f"{_W3}2004/02/skos/core#",
    "skosxl": f"{_W3}2008/05/skos-xl#",
    "sosa": f"{_W3}ns/sosa/",
    "ssn": f"{_W3}ns/ssn/",
    "time": f"{_W3}2006/time#",
    "v": "http://rdf.data-vocabulary.org/#",
    "vcard": f"{_W3}2006/vcard/ns#",
    "void": "http://rdfs.org/ns/void#",
    "wdr": f"{_W3}2007/05/powder#",
    "wdrs": f"{_W3}2007/05/powder-s#",
    "xhv": _XHTML,
    "xml": f"{_W3}XML/1998/namespace",
    "xsd": XSD,
}
_TERMS = {
    "describedby": f"{_W3}2007/05/powder-s#describedby",
    "license": f"{_XHTML}license",
    "role": f"{_XHTML}role",
}
_PREFIX_DECLARATION = re.compile(r"(?<!\S)([^\s:]+):\s+(\S+)")
_TERM = re.compile(r"[^\W\d][\w./-]*")


@dataclass(frozen=True)
class Scope:
    """The abbreviations in force at an element."""

    base: str
    prefixes: Mapping[str, str] = field(default_factory=lambda: _PREFIXES)
    vocabulary: str | None = None
    blank_nodes: dict[str, BlankNode] = field(default_factory=lambda: defaultdict(BlankNode))

    def within(self, attributes: Mapping[str, str]) -> "Scope":
        scope = self
        declared = [(k[6:], v) for k, v in attributes.items() if k.startswith("xmlns:")]
        if "prefix" in attributes:
            declared += _PREFIX_DECLARATION.findall(attributes["prefix"])
        if declared:
            prefixes = {prefix.lower(): namespace for prefix, namespace in declared}
            scope = replace(scope, prefixes={**self.prefixes, **prefixes})
        if "vocab" in attributes:
            vocabulary = attributes["vocab"].strip() and iri(attributes["vocab"], self.base)
            scope = replace(scope, vocabulary=vocabulary.value if vocabulary else None)
        return scope

    def resource(self, value: str | None) -> Resource | None:
        """The value of `about` or `resource`: a CURIE, bracketed or not, or an IRI."""
        if value is None:
            return None
        value = value.strip()
        if value.startswith("[") and value.endswith("]"):
            return self._curie(value[1:-1])
        return self._curie(value) or iri(value, self.base)

    def terms(self, values: str) -> list[Resource]:
        """The value of `typeof` and the like: terms, CURIEs and absolute IRIs."""
        return [term for value in values.split() if (term := self._term(value))]

    def predicates(self, values: str) -> list[NamedNode]:
        return [term for term in self.terms(values) if isinstance(term, NamedNode)]

    def _term(self, value: str) -> Resource | None:
        if ":" in value:
            return self._curie(value) or iri(value)
        if self.vocabulary:
            return iri(self.vocabulary + value) if _TERM.fullmatch(value) else None
        return NamedNode(_TERMS[value.lower()]) if value.lower() in _TERMS else None

    def _curie(self, value: str) -> Resource | None:
        prefix, colon, name = value.partition(":")
        if not colon or name.startswith("//"):
            return None
        if prefix == "_":
            return self.blank_nodes[name]
        namespace = self.prefixes.get(prefix.lower())
        return iri(namespace + name, self.base) if namespace else None
