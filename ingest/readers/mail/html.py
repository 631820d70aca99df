"""HTML mail as the plain text that its sender's program would have made."""

from ingest.readers.html.lines import html_lines
from ingest.readers.html.parse import parse_html

_DEEPEST = 20


def html_as_text(html: str) -> str:
    """A paragraph a line. Every `<blockquote>` is a level of quotation."""
    rows: list[str] = []
    for line in html_lines(parse_html(html)):
        # Mail programs write a <div> for each line, so only other blocks are paragraphs.
        if line.gap > (line.block is not None and line.block.tag == "div") and rows:
            rows.append("")
        marks = ">" * min(line.quotes, _DEEPEST)
        indent = min(line.indent - 4 * line.quotes, 80) if line.zone == "code" or line.item else 0
        bullet = "- " if line.item and not line.label else ""
        rows.append(f"{marks} {' ' * indent}{bullet}{line.stored}")
    return "\n".join(rows)
