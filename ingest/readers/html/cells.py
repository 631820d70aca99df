"""The text that a reader of the page sees in a cell or a caption."""

import re

from selectolax.lexbor import LexborNode

from ingest.readers.html.settings import Settings, is_for_screen_readers
from ingest.values.runs import Setting, joined_lines, written

_BREAKS_TEXT = {"br", "hr", "p", "div", "li", "dt", "dd", "tr", "td", "th", "pre", "h4", "h5", "h6"}
_AS_A_BLOCK = re.compile(r"display\s*:\s*block|\b(?:d-)?block\b(?<!inline-block)", re.IGNORECASE)
_UNSEEN = {"script", "style", "template", "noscript", "rt", "rp"}
_BREAK = "\0"  # the parser lets none into the text


def has_markup(node: LexborNode) -> bool:
    return next(node.iter(), None) is not None


def text_in(node: LexborNode, settings: Settings, around: Setting = Setting.PLAIN) -> str:
    """If it has none, what its icon is called."""
    around = (around | settings.of(node, node.tag or "", node.attributes)) & ~Setting.HIDDEN
    if not has_markup(node):
        return " ".join(written(node.text(), around).split())
    parts: list[str] = []
    unseen: list[str] = []
    pending: list[tuple[LexborNode | str, Setting]] = _children(node, around)
    while pending:
        item, setting = pending.pop()
        if isinstance(item, str):
            parts.append(item)
        elif item.is_text_node:
            text = written(item.text_content or "", setting)
            is_preformatted = item.parent and item.parent.tag == "pre"
            parts.append(text.replace("\n", _BREAK) if is_preformatted else text)
        elif item.is_element_node and (tag := item.tag or "") not in _UNSEEN:
            attributes = item.attributes
            setting |= settings.of(item, tag, attributes)
            if Setting.HIDDEN not in setting:
                looks = f"{attributes.get('style')} {attributes.get('class')}"
                gap = _BREAK if tag in _BREAKS_TEXT or _AS_A_BLOCK.search(looks) else ""
                pending += [(gap, setting), *_children(item, setting), (gap, setting)]
            elif is_for_screen_readers(item):
                unseen.append(item.text())
    if text := joined_lines("".join(parts).split(_BREAK)):
        return text
    icon = node.css_first("img[alt]")
    return joined_lines([icon.attrs.sget("alt")] if icon else unseen)


def _children(node: LexborNode, setting: Setting) -> list[tuple[LexborNode | str, Setting]]:
    """The last first."""
    return [(child, setting) for child in reversed(list(node.iter(include_text=True)))]
