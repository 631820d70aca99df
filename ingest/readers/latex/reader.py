"""A LaTeX file as a document. What its title block states outranks its text."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from html import escape
from itertools import takewhile

from ingest.content import Content
from ingest.errors import Unreadable
from ingest.readers.html.lines import html_lines
from ingest.readers.html.parse import parse_html
from ingest.readers.html.tables import read_tables
from ingest.readers.latex.rendering import Rendering
from ingest.readers.text.lines import with_line_feeds, without_controls
from ingest.reading import Reading
from ingest.structure.analyser import analyse
from ingest.structure.document import Inferred
from ingest.structure.line import Hints
from ingest.structure.typography import unwrap
from ingest.values.cues import Cue, Cued
from ingest.values.dates import clean_date
from ingest.values.keywords import clean_keywords
from ingest.values.names import names_in
from ingest.values.text import clean_summary


def read_latex(content: Content) -> Reading:
    if content.head.startswith((b"%PDF-", b"PK\x03\x04")):
        raise Unreadable("it is no LaTeX source: it begins as a PDF or a zip file does")
    rendering = Rendering(without_controls(with_line_feeds(content.text)))
    fields = rendering.fields
    hints = _hints(fields)
    title = "".join(f"<h1>{escape(each.value)}</h1>" for each in hints.titles)
    below = ("subtitle", "author", "date", "abstract", "keyword")
    block = "".join(f"<div>{each}</div>" for field in below for each in fields[field])
    tree = parse_html(title + block + rendering.body)
    if not (lines := html_lines(tree)) and not rendering.included:
        # Most projects have such a file, so it is no failure.
        return Reading(content.url, "", warnings=("it has no text, only settings and macros",))
    document = analyse(lines, hints, wrapped=False)
    document = replace(document, summary=hints.summary or document.summary)
    warnings = []
    if rendering.is_cut_off:
        warnings.append("it is cut off: it has no \\end{document}")
    if names := ", ".join(dict.fromkeys(rendering.included)):
        warnings.append(f"the files that it includes are not read as part of it: {names}")
    return Reading(content.url, "latex", (), document, read_tables(tree), warnings=tuple(warnings))


def _hints(fields: Mapping[str, list[str]]) -> Hints:
    def stated(field: str, values: Iterable[str | None]) -> tuple[Inferred, ...]:
        return tuple(Inferred(value, (f"\\{field}",)) for value in values if value)

    def rows(field: str) -> list[str]:
        return [row for each in fields[field] for row in _rows(each)]

    authors = (row for each in fields["author"] for row in _bylines(_rows(each)))
    dates = stated("date", map(clean_date, rows("date")))
    abstracts = (clean_summary(unwrap(_rows(each))) for each in fields["abstract"])
    return Hints(
        titles=stated("title", (unwrap(_rows(each)) for each in fields["title"][-1:])),
        creators=stated("author", authors),
        date=next(iter(dates), None),
        trusted=True,
        keywords=stated("keywords", (k for row in rows("keyword") for k in clean_keywords(row))),
        summary=next(iter(stated("abstract", abstracts)), None),
    )


def _bylines(rows: list[str]) -> list[str]:
    """Further rows name more people, and then the places where they work."""

    def names_people(row: str) -> bool:
        return any(name.kind == "known" for name in names_in(row)) and not _is_place(row)

    return [*rows[:1], *takewhile(names_people, rows[1:])]


def _is_place(row: str) -> bool:
    return Cued(row).has(Cue.AFFILIATION, Cue.ORGANISATION) or any(map(str.isdigit, row))


def _rows(html: str) -> list[str]:
    tree = parse_html(html)
    tree.strip_tags(["sup"])
    return [" ".join(line.text.split()) for line in html_lines(tree)]
