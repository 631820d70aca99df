"""The documents of a search as rows, for CSV and for a terminal."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from hub.catalog.records.fields import FIELDS, SEPARATOR

COLUMNS = ("doc", *(field.name for field in FIELDS))


def rows(
    documents: Iterable[Mapping[str, Any]], columns: Iterable[str] = COLUMNS
) -> Iterator[list[str]]:
    for document in documents:
        cells = (document[name] for name in columns)
        yield [SEPARATOR.join(cell) if isinstance(cell, list) else cell or "" for cell in cells]
