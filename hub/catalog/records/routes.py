"""The ways from a work to the values of its fields: the alignment, joined with the table."""

from collections import defaultdict
from typing import NamedTuple

from pyoxigraph import NamedNode

from hub.catalog.records.alignment import ALIGNMENT, CITING, SUBJECTS, Path
from hub.catalog.records.cleaners import Cleaner
from hub.catalog.records.fields import FIELDS, Field
from hub.vocabulary import MH, RDF


class Route(NamedTuple):
    field: Field
    cleaner: Cleaner
    path: Path
    preference: int
    is_weak: bool


def _routes() -> dict[NamedNode | None, list[Route]]:
    routes = defaultdict(list)
    for field in FIELDS:
        if not field.cleaner:
            continue
        strong = ALIGNMENT.paths(field.term)
        weak = ALIGNMENT.paths(field.term, MH.weaklyDeclaredBy)
        for path, place in (strong | {path: len(strong) + n for path, n in weak.items()}).items():
            # A weak title is as good as any once its thing is known to be a work.
            is_weak = path in weak and field.term != MH.title
            routes[path[0] if path else None].append(
                Route(field, field.cleaner, path, place, is_weak)
            )
    return dict(routes)


ROUTES = _routes()
"""By their first property; under None, those that read the work's own IRI."""
DESCRIBING = frozenset({*filter(None, ROUTES), *SUBJECTS, *CITING}) - {RDF.type}
"""The properties by which a source may add to a record."""
