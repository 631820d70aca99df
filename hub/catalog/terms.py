"""The IRIs that the hub mints, which are the same in every run, and its literals."""

from functools import lru_cache
from hashlib import blake2b

from pyoxigraph import Literal, NamedNode

from hub.vocabulary import HUB_IRI, XSD

Fact = tuple[NamedNode, NamedNode | Literal]
Statement = tuple[NamedNode, NamedNode, NamedNode | Literal]

BLANK = f"{HUB_IRI}blank:"
_DATE_TYPES = {4: XSD.gYear, 7: XSD.gYearMonth, 10: XSD.date}


@lru_cache(maxsize=4096)
def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=12).hexdigest()


def mint(kind: str, owner: str, *position: int | str) -> NamedNode:
    """`mint("division", url, 2, 1)` is urn:metahub:division:<digest of the URL>:2.1."""
    place = ":" + ".".join(map(str, position)) if position else ""
    return NamedNode(f"{HUB_IRI}{kind}:{digest(owner)}{place}")


def date_literal(date: str) -> Literal:
    """2003, 2003-04 or 2003-04-01, with the datatype of its precision."""
    return Literal(date, datatype=_DATE_TYPES[len(date)])


def blank_prefix(source: str) -> str:
    return mint("blank", source).value + ":"
