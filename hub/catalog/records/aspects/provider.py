"""What the provider of a basis is given, and what it gives."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from pyoxigraph import NamedNode

from hub.catalog.records.basis import Basis
from hub.catalog.records.descriptions import Description
from hub.catalog.terms import Fact, Statement


class Aspect(NamedTuple):
    keywords: tuple[str, ...]
    """As they are written, the best first. Most aspects have one; several name one thing."""
    evidence: str
    """For people: why the document has this aspect. It is stored as mh:evidence."""
    sources: tuple[str, ...] = ()
    """The URLs of the sources that it was derived from."""
    label: str | None = None
    """If it is not the first keyword."""
    found_by: tuple[str, ...] = ()
    """Further terms that find it, though they are not shown as its keywords."""
    facts: tuple[Fact, ...] = ()
    """Whatever else is stored on its node."""
    statements: tuple[Statement, ...] = ()
    """On nodes that `facts` lead to. Mint those as "aspect", and they go with the record."""


class Document(NamedTuple):
    iri: NamedNode
    descriptions: Sequence[Description]
    values: Mapping[str, Sequence[str]]
    """The values of its record, by the name of their field: title, summary, creators, language."""
    targets: Sequence[NamedNode]
    """Those of its spellings that link collections use."""
    struck: Set[str]
    """The keys of the keywords that a user has struck out. They go, whoever gives them."""


Given = Mapping[str, Basis]
"""The surer bases' keywords, by `keyword_key`."""

Provider = Callable[[Document, Given], Iterable[Aspect]]
"""Gives a document's aspects on one basis, the best first.

It lives for one batch of records, during which no source changes; so it may cache.
"""
