"""LaTeX as an entry of the formats table."""

from collections.abc import Iterator

from ingest.content import Content
from ingest.reading import Format, Reading


def _is_latex(content: Content) -> bool:
    by_type = content.media_type in ("application/x-tex", "application/x-latex")
    return by_type or content.suffix in (".tex", ".ltx", ".latex")


def _read_latex(content: Content) -> Iterator[Reading]:
    from ingest.readers.latex.reader import read_latex  # pylatexenc is slow to import

    yield read_latex(content)


LATEX = Format("latex", _is_latex, _read_latex)
