"""Jupyter notebooks, whose cells are joined into one Markdown text."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ingest.content import Content
from ingest.errors import Unreadable
from ingest.readers.front_matter import split_front_matter
from ingest.readers.html.tables import read_tables
from ingest.readers.markdown import read_markdown
from ingest.readers.text.lines import with_line_feeds
from ingest.reading import Format, Reading
from ingest.structure.document import Inferred
from ingest.structure.line import Hints

_OPENING = re.compile(rb'\s*\{.{0,2000}?"cells":\s*\[\s*\{\s*"cell_type"', re.DOTALL)
_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_FENCE = re.compile(r"^ {0,3}```[^`\n]*$", re.MULTILINE)
_EVIDENCE = ("notebook metadata",)


def _is_notebook(content: Content) -> bool:
    is_named = content.suffix == ".ipynb" or content.media_type == "application/x-ipynb+json"
    return is_named or bool(_OPENING.match(content.head))


def _read_notebook(content: Content) -> Iterator[Reading]:
    try:
        notebook = json.loads(content.text)
        sheets = notebook.get("worksheets", [notebook])  # version 3 has them
        cells = [cell for sheet in sheets for cell in sheet["cells"]]
        text = "\n\n".join(block for cell in cells for block in _blocks(cell))
        stated = _hints(notebook.get("metadata") or {})
    except json.JSONDecodeError as error:
        cause = f"it is cut off, or is no notebook: its JSON is broken at line {error.lineno}"
        raise Unreadable(cause) from error
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise Unreadable("it is JSON, but not the cells of a notebook") from error
    if not text.strip():
        raise Unreadable("it is empty: its cells hold no text")
    front, text = split_front_matter(text, content.url)
    hints = replace(
        front.hints,
        titles=front.hints.titles or stated.titles,
        creators=front.hints.creators or stated.creators,
        trusted=True,
    )
    document, tree = read_markdown(text, hints)
    yield Reading(content.url, "ipynb", front.declarations, document, tables=read_tables(tree))


def _hints(metadata: dict[str, Any]) -> Hints:
    def inferred(*values: object) -> tuple[Inferred, ...]:
        texts = (_text(value).strip() for value in values if isinstance(value, str))
        return tuple(Inferred(text, _EVIDENCE) for text in texts if text)

    authors = metadata.get("authors") or []
    listed = authors if isinstance(authors, list) else [authors]
    names = (each.get("name") if isinstance(each, dict) else each for each in listed)
    return Hints(titles=inferred(metadata.get("title")), creators=inferred(*names))


def _blocks(cell: dict[str, Any]) -> Iterator[str]:
    kind, source = cell.get("cell_type"), _text(cell.get("source") or cell.get("input"))
    if kind == "heading":
        yield f"{'#' * min(int(cell.get('level', 1)), 6)} {source}"
    elif kind == "markdown" or (kind == "raw" and source.startswith("---")):
        # A fence that is left open ends with its cell.
        yield source + "\n```" * (len(_FENCE.findall(source)) % 2)
    else:
        yield _as_code(source)
        yield from map(_output, cell.get("outputs") or ())


def _output(output: dict[str, Any]) -> str:
    data = output.get("data") or {}
    if "<table" in (html := _text(data.get("text/html") or output.get("html"))):
        return f"<div>{' '.join(html.split())}</div>"
    if markdown := _text(data.get("text/markdown")):
        return markdown
    if any(kind.startswith("image/") for kind in data):  # its text is only "<Figure …>"
        return ""
    text = _text(data.get("text/plain") or output.get("text") or output.get("evalue"))
    return _as_code(_COLOUR.sub("", text))


def _as_code(text: str) -> str:
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 3)
    return f"{fence}\n{text.rstrip()}\n{fence}" if text.strip() else ""


def _text(lines: str | list[str] | None) -> str:
    # An escape may be half a surrogate pair.
    return with_line_feeds("".join(lines or "").encode(errors="replace").decode())


NOTEBOOK = Format("ipynb", _is_notebook, _read_notebook)
