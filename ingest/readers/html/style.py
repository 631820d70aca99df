"""How tags, attributes and simple CSS make text look."""

import re
from collections.abc import Mapping
from functools import lru_cache

from selectolax.lexbor import LexborHTMLParser

from ingest.readers.html.css import declared, rules_of
from ingest.structure.line import Alignment, Style

STYLING_TAGS = frozenset({"b", "strong", "th", "i", "em", "u", "big", "small", "font", "center"})
STYLING_ATTRIBUTES = frozenset({"style", "align", "bgcolor"})

Attributes = Mapping[str, str | None]

_TAG_CSS = {
    **dict.fromkeys(("b", "strong", "th"), "font-weight:bold;"),
    **dict.fromkeys(("i", "em"), "font-style:italic;"),
    "u": "text-decoration:underline;",
    "big": "font-size:larger;",
    "small": "font-size:smaller;",
    "center": "text-align:center;",
}
_ATTRIBUTE_CSS = {"color": "color", "bgcolor": "background", "align": "text-align"}
_SIZES = {"x-small": 0.63, "small": 0.82, "medium": 1.0, "large": 1.13, "x-large": 1.5}
_SIZES |= {"xx-large": 2.0, "xxx-large": 3.0}
_ABSOLUTE_UNITS = {"px": 1 / 16, "pt": 1 / 12, "rem": 1.0}
_RELATIVE_UNITS = {"em": 1.0, "%": 0.01}
_ALIGNMENTS: dict[str, Alignment] = {"center": "centre", "right": "right", "left": "left"}
_NO_COLOUR = {"inherit", "none", "transparent", "black", "#000", "#000000", "white", "#ffffff"}
_FONT_SIZE = re.compile(r"\s*([+-]?)\d")
_LENGTH = re.compile(r"(\d{1,3}(?:\.\d+)?|\.\d+)(px|pt|rem|em|%)")
_SIMPLE_SELECTOR = re.compile(r"\w*([.#][\w-]+)")


def class_rules(tree: LexborHTMLParser) -> dict[str, str]:
    """The declarations of the page's own style sheets for each lone `.class` and `#id`."""
    rules: dict[str, str] = {}
    for rule in rules_of(tree):
        for selector in () if rule.is_conditional else rule.selectors.split(","):
            if match := _SIMPLE_SELECTOR.fullmatch(selector.strip()):
                rules[match[1]] = f"{rules.get(match[1], '')[-500:]}{rule.declarations};"
    return rules


def css_of(tag: str, attributes: Attributes, rules: Mapping[str, str]) -> str:
    """All that styles an element, as CSS declarations, the weakest first."""
    css = _TAG_CSS.get(tag, "")
    for name, value in attributes.items():
        # On a table, `align` places the table and not its text.
        if value and name in _ATTRIBUTE_CSS and (tag, name) != ("table", "align"):
            css += f"{_ATTRIBUTE_CSS[name]}:{value};"
    if tag == "font" and (size := _FONT_SIZE.match(attributes.get("size") or "")):
        step = int(size[0]) + (3 if size[1] else 0)
        css += f"font-size:{list(_SIZES)[min(max(step, 1), 7) - 1]};"
    if rules:
        css += "".join(
            rules.get(f".{name}", "") for name in (attributes.get("class") or "").split()
        )
        css += rules.get(f"#{attributes.get('id')}", "")
    return css + (attributes.get("style") or "")


@lru_cache(maxsize=4096)
def styled(style: Style, css: str) -> Style:
    """The style under some declarations."""
    for name, value in declared(css):
        match name:
            case "font-size":
                style = style._replace(size=_size(value, style.size))
            case "font-weight":
                style = style._replace(bold=value.startswith(("bold", "6", "7", "8", "9")))
            case "font-style":
                style = style._replace(italic=value == "italic")
            case "text-decoration":
                style = style._replace(underlined="underline" in value)
            case "text-align":
                style = style._replace(align=_ALIGNMENTS.get(value, "left"))
            case "color" | "background" | "background-color" if value not in _NO_COLOUR:
                style = style._replace(colour=value)
    return style


def _size(value: str, outer: float) -> float:
    if length := _LENGTH.fullmatch(value):
        unit = _ABSOLUTE_UNITS.get(length[2]) or _RELATIVE_UNITS[length[2]] * outer
        size = float(length[1]) * unit
    else:
        size = _SIZES.get(value) or outer * {"larger": 1.2, "smaller": 0.83}.get(value, 1)
    return round(min(max(size, 0.1), 10), 2)
