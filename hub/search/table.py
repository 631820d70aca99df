"""The documents of a search as rows, for CSV and for a terminal."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

COLUMNS = ("doc", "title", "creators", "date", "aspects", "site", "format", "language", "summary")


def rows(
    documents: Iterable[Mapping[str, Any]], columns: Iterable[str] = COLUMNS
) -> Iterator[list[str]]:
    for document in documents:
        cells = (document[name] for name in columns)
        yield ["; ".join(cell) if isinstance(cell, list) else cell or "" for cell in cells]
