"""The structure of an HTML page."""

import re
from dataclasses import replace

from selectolax.lexbor import LexborHTMLParser

from ingest.readers.html.head import site_beside
from ingest.readers.html.lines import page_of
from ingest.readers.html.regions import main_content
from ingest.readers.html.tags import read_tags
from ingest.readers.text.lines import text_lines
from ingest.structure.analyser import analyse
from ingest.structure.document import Document
from ingest.structure.line import Hints, Line
from ingest.values.cues import Cue, Cued

_LINES_ABOVE_CONTENT = 40
_FRONT_PAGE = re.compile(r"(?:(?:https?:)?//[^/]+/?|/|(?:\.\./)+|\./)(?:index\.\w+)?|index\.\w+")


def read_html(tree: LexborHTMLParser, hints: Hints) -> Document:
    lines = _own_lines(tree)
    if _is_preformatted(lines):
        document = analyse(text_lines(_as_text(lines)), hints, wrapped=True)
    else:
        document = analyse(lines, hints, wrapped=False)
    if tags := read_tags(tree, document.title.value if document.title else ""):
        document = replace(document, keywords=tags + document.keywords)
    if document.title and not document.site_name:
        return replace(document, site_name=site_beside(document.title.value, tree))
    return document


def _own_lines(tree: LexborHTMLParser) -> list[Line]:
    """The lines with text, of which those around the main content are furniture."""
    page = page_of(tree)
    content = main_content(page.lines, page.extents)
    own = range(_title_above(page.lines, content.start), content.stop)
    appended = _appended(page.lines, content) if len(content) < len(page.lines) else set()
    return [
        line
        if index in own and index not in appended and not _is_logo(line)
        else _as_furniture(line)
        for index, line in enumerate(page.lines)
        if line.text
    ]


def _appended(lines: tuple[Line, ...], content: range) -> set[int]:
    """Sections such as "Related posts", which templates put at the end of the content."""
    indices, level = set(), 0
    for index in content[len(content) * 6 // 10 :]:
        line = lines[index]
        if line.level and line.zone == "body" and not 0 < level < line.level:
            level = line.level if _heads_furniture(line) else 0
        if level:
            indices.add(index)
    return indices


def _title_above(lines: tuple[Line, ...], content: int) -> int:
    """The title and the byline often stand above the element that holds the text."""
    if any(line.level == 1 for line in lines[content : content + 5]):
        return content
    above = range(content - 1, max(content - _LINES_ABOVE_CONTENT, 0) - 1, -1)
    return next((i for i in above if lines[i].level == 1 and lines[i].zone == "body"), content)


def _heads_furniture(line: Line) -> bool:
    cued = Cued(line.text[:60])
    phrase = cued.opening(Cue.FURNITURE_HEADING)
    return cued.equals(Cue.FURNITURE_HEADING) or (" " in phrase and len(line.text) < 40)


def _is_logo(line: Line) -> bool:
    """A first-level heading that leads to the front page names the site."""
    return line.level == 1 and any(_FRONT_PAGE.fullmatch(each.href) for each in line.anchors[:1])


def _as_furniture(line: Line) -> Line:
    if line.zone == "furniture":
        return line
    return Line(
        line.text, line.number, level=line.level, zone="furniture", spans=line.spans, gap=line.gap
    )


def _is_preformatted(lines: list[Line]) -> bool:
    """A text file wrapped in `<pre>`, as archives of lists and of RFCs publish them."""
    code = sum(len(line.text) for line in lines if line.zone == "code")
    sections = sum(line.level is not None and line.zone == "body" for line in lines)
    return sections < 2 and code > 0.9 * sum(len(line.text) for line in lines)


def _as_text(lines: list[Line]) -> str:
    own = (line for line in lines if line.zone != "furniture")
    return "\n".join("\n" * line.gap + " " * line.indent + line.stored for line in own)
