"""How OpenDocument's text looks: by its style, that style's parents, and what it stands in."""

import re
from functools import cache
from typing import NamedTuple

from ingest.readers.zipped_xml import Element, local_name
from ingest.structure.line import Alignment, Style
from ingest.values.runs import Setting

_DEEPEST = 20
_ALIGNMENTS: dict[str, Alignment] = {"center": "centre", "right": "right", "end": "right"}
_SIZE = re.compile(r"(\d+(?:\.\d+)?)(pt|%)")
_POSITION = re.compile(r"(super|[1-9])|(sub|-)")


class Look(NamedTuple):
    style: Style = Style(12)
    setting: Setting = Setting.PLAIN
    align: Alignment = "left"
    level: int | None = None
    item: int = 0


def attributes(element: Element) -> dict[str, str]:
    """By their local names."""
    return {name.rpartition("}")[2]: value for name, value in element.items()}


class Styles:
    def __init__(self, *roots: Element) -> None:
        styles = (style for root in roots for style in root.iter("{*}style"))
        self._styles = {attributes(style).get("name"): style for style in styles}
        self._styled = cache(self._apply)

    def applied(self, element: Element, outer: Look) -> Look:
        said = attributes(element)
        look = self._styled(said.get("style-name"), outer)
        if said.get("class") == "title":
            return look._replace(level=0)
        if local_name(element) == "h" and look.level is None:
            return look._replace(level=max(int(said.get("outline-level") or 1), 1))
        return look

    def _apply(self, name: str | None, look: Look) -> Look:
        line: list[Element] = []
        while name in self._styles and len(line) < _DEEPEST:
            line.append(self._styles[name])
            look = look._replace(level=0) if name == "Title" else look
            name = attributes(line[-1]).get("parent-style-name")
        for style in reversed(line):
            for properties in style:
                look = _changed(look, attributes(properties))
        return look


def _changed(look: Look, said: dict[str, str]) -> Look:
    style, setting = look.style, look.setting
    if size := _SIZE.fullmatch(said.get("font-size", "")):
        style = style._replace(size=float(size[1]) * (style.size / 100 if size[2] == "%" else 1))
    if weight := said.get("font-weight"):
        style = style._replace(bold=weight in ("bold", "600", "700", "800", "900"))
    if stroke := said.get("text-line-through-style"):
        setting = setting & ~Setting.STRUCK if stroke == "none" else setting | Setting.STRUCK
    if position := _POSITION.match(said.get("text-position", "")):
        setting |= Setting.RAISED if position[1] else Setting.LOWERED
    if said.get("display") == "none":
        setting |= Setting.HIDDEN
    align = _ALIGNMENTS.get(said["text-align"], "left") if "text-align" in said else look.align
    return look._replace(style=style, setting=setting, align=align)
