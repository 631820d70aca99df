"""Plain text as lines, with the style that typists make from spaces, rules and overstrike."""

import re

from ingest.readers.text.pages import without_running_lines
from ingest.structure.layout import right_margin
from ingest.structure.line import Line
from ingest.structure.typography import ends_sentence
from ingest.values.characters import legible
from ingest.values.text import width

_LINE_END = re.compile(r"\r*\n|\r")
_OVERSTRUCK = re.compile(r"[^\x08]\x08")
_CONTROL = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x07\x0b\x0e-\x1f\x7f\ufeff]")
_RULE = re.compile(
    r"[/+┌└┏┗]?([-=~^*#+_'/─━═―—－＝＊～〜￣＿])(?: ?\1){2,}+[/+┐┘┓┛]?"
    r"|(?:-=|=-|-\*|\*-|-\+|\+-){3,}+[-=*+]?|==|~~"
)
_RULE_BESIDE = re.compile(r"(\w.{0,60}?\S) (?:={10,}|-{10,})")
_FENCE = re.compile(r"```[\w+-]*|#\+(?i:begin|end)_(?i:src|example).*")
_BROKEN_WORD = re.compile(r"\xad *(\r?\n[ \t]*)(\S+) *")
_BOX_SIDES = "#*|│┃＊ \u3000"
_TALLEST_BOX = 10


def split_lines(text: str) -> list[str]:
    return _LINE_END.split(text) if "\r" in text else text.split("\n")


def with_line_feeds(text: str) -> str:
    return _LINE_END.sub("\n", text) if "\r" in text else text


def text_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    last_rule: Line | None = None
    gap, fenced = 0, False
    page = 1 if "\f" in text else None
    for number, row in enumerate(split_lines(_legible(text)), 1):
        if page and "\f" in row:
            page, gap, row = page + 1, gap + 1, row.replace("\f", "")
        if not row or (line := _line(row, number)) is None:
            gap += 1
        elif row[0] in "`#" and _FENCE.fullmatch(line.text):
            gap, fenced = gap + 1, not fenced
        elif not fenced and _RULE.fullmatch(line.text):
            spent = bool(lines) and not gap and _draw(line, lines, last_rule)
            gap, last_rule = gap + 1, None if spent else line
        else:
            line.gap, line.page = gap, page
            if fenced:
                line.zone = "code"
            lines.append(line)
            gap = 0
    for line in lines[:1]:
        line.gap = 1  # however many blank lines stand on top
    if page:
        lines = without_running_lines(lines)
    _align(lines)
    return lines


def without_controls(text: str) -> str:
    """Without a terminal's colour codes and other characters that are not text."""
    return _CONTROL.sub("", text)


def _legible(text: str) -> str:
    """A word that a soft hyphen breaks is whole on its first line."""
    if "\xad" in text:
        text = _BROKEN_WORD.sub(r"\2\1", text)
    return legible(without_controls(text))


def _line(row: str, number: int) -> Line | None:
    struck = row.count("\b")
    if struck:
        underlined = row.count("_\b") * 2 > struck
        row = _OVERSTRUCK.sub("", row).replace("\b", "")
    text = row.strip()
    if not text:
        return None
    indent = row.index(text[0])
    if indent and not (margin := row[:indent]).startswith(" " * indent):
        indent = len(margin.replace("\u3000", "  ").expandtabs())
    line = Line(text, number, indent)
    if text.endswith(("=====", "-----")) and (ruled := _RULE_BESIDE.fullmatch(text)):
        line.text, line.style = ruled[1], line.style._replace(rules=text[-1])
    if struck and struck >= sum(map(str.isalnum, text)):
        line.style = line.style._replace(bold=not underlined, underlined=underlined)
    return line


def _draw(rule: Line, lines: list[Line], last_rule: Line | None) -> bool:
    """Give a rule to the lines that it underlines or boxes. False if it only parts the text."""
    mark = rule.text[1]
    if last_rule and last_rule.text[1] == mark and rule.number - last_rule.number <= _TALLEST_BOX:
        inside = [line for line in lines[-_TALLEST_BOX:] if line.number > last_rule.number]
        if len(inside) == rule.number - last_rule.number - 1:
            sided = all(line.text[0] in _BOX_SIDES for line in inside)
            for line in inside:
                line.text = (sided and line.text.strip(_BOX_SIDES).strip()) or line.text
                line.style = line.style._replace(rules=mark * 2)
            _drop_sides(lines, len(inside))
            return True
    line = lines[-1]
    fits = (
        abs(len(line.text) - len(rule.text)) <= 3 or abs(width(line.text) - width(rule.text)) <= 3
    )
    if fits or ((line.gap or len(lines) == 1) and not ends_sentence(line.text)):
        line.style = line.style._replace(rules=mark)
        line.gap = line.gap or 1
        return True
    return False


def _drop_sides(lines: list[Line], count: int) -> None:
    """A line of a box that holds only its sides is blank."""
    inside, gap = lines[len(lines) - count :], 0
    del lines[len(lines) - count :]
    for line in inside:
        if line.text.strip(_BOX_SIDES):
            line.gap, gap = line.gap + gap, 0
            lines.append(line)
        else:
            gap += 1


def _align(lines: list[Line]) -> None:
    margin = min(right_margin(lines), 80)
    indents = sorted(line.indent for line in lines[:200])
    deep = (indents[len(indents) // 4] if indents else 0) + 6
    for line in lines:
        if line.indent >= deep:
            room = margin - line.indent - width(line.text)
            if abs(room - line.indent) <= max(10, line.indent // 2):
                line.style = line.style._replace(align="centre")
            elif line.indent > max(room, margin // 3):
                line.style = line.style._replace(align="right")
