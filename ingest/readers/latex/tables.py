"""A tabular as an HTML table."""

import re
from collections.abc import Callable, Container, Sequence
from typing import Any

Nodes = Sequence[Any]
Rows = list[list[Nodes]]

_COLUMNS = re.compile(r"\\multicolumn\s*\{\s*(\d{1,3})")
_ROWS = re.compile(r"\\multirow\s*(?:\[\w\])?\s*\{\s*(\d{1,3})")


def split(content: Nodes, separators: Container[str]) -> list[Nodes]:
    """At commands, given by their names, or at special characters."""
    parts: list[list[Any]] = [[]]
    for node in content:
        if getattr(node, "macroname", getattr(node, "specials_chars", "")) in separators:
            parts.append([])
        else:
            parts[-1].append(node)
    return [*parts]


def rows_of(content: Nodes) -> Rows:
    return [split(row, {"&"}) for row in split(content, {"\\", "tabularnewline"})]


def is_grid(rows: Rows) -> bool:
    return any(len(row) > 1 for row in rows)


def as_html(rows: Rows, caption: str, render: Callable[[Nodes], str]) -> str:
    """LaTeX has an empty cell wherever a \\multirow reaches down, and HTML has none."""
    pieces = [f"<table border=1><caption>{caption}</caption>"]
    covered_until: dict[int, int] = {}
    for number, row in enumerate(rows):
        texts = [render(cell).strip() for cell in row]
        if texts == [""]:  # only a rule
            continue
        pieces.append("<tr>")
        column = 0
        for cell, text in zip(row, texts, strict=True):
            source = "".join(node.latex_verbatim() for node in cell)
            wide, high = _span(_COLUMNS, source), _span(_ROWS, source)
            if text or covered_until.get(column, 0) <= number:
                pieces.append(f"<td colspan={wide} rowspan={high}>{text}</td>")
                covered_until[column] = number + high
            column += wide
    return "".join(pieces) + "</table>"


def _span(command: re.Pattern[str], source: str) -> int:
    return max(int(found[1]), 1) if (found := command.search(source)) else 1
