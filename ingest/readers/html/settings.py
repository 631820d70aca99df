"""Which elements are raised, lowered, struck out or hidden: by tag, style sheet or convention."""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from ingest.readers.html.css import declared, rules_of
from ingest.readers.html.style import Attributes
from ingest.structure.typography import ends_sentence
from ingest.values.runs import Setting

_Effects = dict[str, Setting]
"""What each property does. A plain one undoes a weaker rule's."""

_BY_TAG: dict[str, _Effects] = {
    "sup": {"vertical-align": Setting.RAISED},
    "sub": {"vertical-align": Setting.LOWERED},
    **{tag: {"text-decoration": Setting.STRUCK} for tag in ("s", "del", "strike")},
}
_SHIFTS = {"super": Setting.RAISED, "sub": Setting.LOWERED}
_FOR_SCREEN_READERS = re.compile(r"sr-only|screen-reader-(?:text|only)|visually-?hidden", re.I)
_HIDING_CLASS = re.compile(
    rf"(?:is-|u-)?(?:hidden|hide|invisible|{_FOR_SCREEN_READERS.pattern})"
    r"|d-none|display-?none|sort[-_]?(?:key|value)",
    re.IGNORECASE,
)
_SHOWING_CLASS = re.compile(r"d-\w+-(?!none)[\w-]+|\w+:(?:block|inline|flex|grid|table)[\w-]*")
_STRIKING_CLASS = re.compile(r"(?:text-decoration-)?line-through|strike(?:-?through|out)?", re.I)
_MAY_STRIKE = "s, del, strike, [style*=line-through i], [class*=line-through i], [class*=strike i]"
_TELLING = re.compile(r"display|visibility|line-through|vertical-align|font-size|left|clip", re.I)
_ZERO = re.compile(r"0(?:px|pt|r?em|%)?")
_FAR_OFF = re.compile(r"-\d{3,}(?:px|r?em)")
_NO_AREA = re.compile(r"rect\((?:[01](?:px)?[ ,]*){4}\)")
_SUBJECT = re.compile(r"(?:.*[\s>+~])?(\w*)((?:[.#][\w-]+)*)(?:\[[^]]*\]|:[\w-]+(?:\(.*\))?)*")
_NAME = re.compile(r"[.#][\w-]+")
_INLINE = frozenset({"span", "a", "sup", "sub", "small", "font", "b", "i", "em", "strong", "time"})
_HOLDS_DATA = frozenset({"table", "thead", "tbody", "tr", "caption", "h1", "h2", "h3", "h4"})
_LONGEST_SHIFTED = 20
_LONGEST_HIDDEN_BLOCK, _LONGEST_HIDDEN_RUN = 80, 200
_MOST_NODES = 40
_MOST_SELECTORS = 300
"""Each is a search of the page. Those that are only a name cost nothing, and are not counted."""


class _Rule(NamedTuple):
    weight: tuple[int, int, int, int]
    selector: str
    effects: _Effects


class Settings:
    def __init__(self, tree: LexborHTMLParser) -> None:
        self._tree = tree
        self._matches: dict[str, set[int]] = {}
        self._rules: dict[str, list[_Rule]] = defaultdict(list)
        """By an id, a class or the tag of the elements that they may select; else by ""."""
        for order, rule in enumerate(rules_of(tree)):
            effects = _effects(rule.declarations) if _TELLING.search(rule.declarations) else {}
            if rule.is_conditional:  # what some readers see is kept
                effects = {
                    name: each for name, each in effects.items() if name == "display" and not each
                }
            for selector in map(str.strip, rule.selectors.split(",")) if effects else ():
                if len(selector) < 200 and (subject := _SUBJECT.fullmatch(selector)):
                    key = next(iter(_NAME.findall(subject[2])), subject[1].lower())
                    weight = selector.count("#"), selector.count("."), selector.count(" "), order
                    self._rules[key].append(_Rule(weight, selector, effects))

    def of(self, node: LexborNode, tag: str, attributes: Attributes) -> Setting:
        """What the element itself does to the text in it."""
        if not (attributes or tag in _BY_TAG or tag in self._rules):
            return Setting.PLAIN
        own = _effects(attributes.get("style") or "")
        if "hidden" in attributes and attributes["hidden"] != "until-found":
            return Setting.HIDDEN
        if own.get("display") or own.get("visibility"):
            return Setting.HIDDEN
        classes = attributes.get("class") or ""
        effects = _BY_TAG.get(tag, {}) | _by_convention(classes)
        for rule in self._rules_for(node, tag, classes, attributes.get("id")):
            effects |= rule.effects
        effects |= own
        if "font-size" in effects and next(node.iter(), None):
            del effects["font-size"]  # it closes the gaps between children that have their own
        setting = Setting.PLAIN
        for each in filter(None, effects.values()):
            if _holds_for(each, node, tag):
                setting |= each
        return setting

    def struck(self) -> list[LexborNode]:
        """The elements that strike their text out."""
        rules = (rule for rules in self._rules.values() for rule in rules)
        selectors = {rule.selector for rule in rules if Setting.STRUCK in rule.effects.values()}
        likely = {
            node.mem_id: node
            for selector in (_MAY_STRIKE, *sorted(selectors)[:_MOST_SELECTORS])
            for node in self._selected(selector)
        }
        return [
            n for n in likely.values() if Setting.STRUCK in self.of(n, n.tag or "", n.attributes)
        ]

    def _rules_for(self, node: LexborNode, tag: str, classes: str, id: str | None) -> list[_Rule]:
        """The weakest first. Where none has an effect, there is nothing to undo either."""
        if not self._rules:
            return []
        keys = ("", tag, f"#{id}", *(f".{name}" for name in classes.split()))
        rules = [(key, rule) for key in keys for rule in self._rules.get(key, ())[-50:]]
        if not (_by_convention(classes) or any(any(rule.effects.values()) for _, rule in rules)):
            return []
        matching = (
            r
            for key, r in rules
            if r.selector in (key, tag + key) or self._selects(r.selector, node)
        )
        return sorted(matching, key=lambda rule: rule.weight)

    def _selects(self, selector: str, node: LexborNode) -> bool:
        if selector not in self._matches and len(self._matches) < _MOST_SELECTORS:
            self._matches[selector] = {each.mem_id for each in self._selected(selector)}
        return node.mem_id in self._matches.get(selector, ())

    def _selected(self, selector: str) -> list[LexborNode]:
        try:
            return self._tree.css(selector)
        except SelectolaxError:  # a browser too passes over a selector that it does not know
            return []


@lru_cache(maxsize=1)  # the readers of lines and of tables ask for the same tree in turn
def settings_of(tree: LexborHTMLParser) -> Settings:
    return Settings(tree)


def without_struck(tree: LexborHTMLParser) -> LexborHTMLParser:
    """A copy of the page without what is struck out; the page itself if nothing is."""
    if not settings_of(tree).struck():
        return tree
    copy = tree.clone()
    for element in Settings(copy).struck():
        element.decompose(recursive=False)
    return copy


def is_for_screen_readers(node: LexborNode) -> bool:
    return bool(_FOR_SCREEN_READERS.search(node.attributes.get("class") or ""))


def _holds_for(setting: Setting, node: LexborNode, tag: str) -> bool:
    """A hidden passage is a tab or a fold that a script opens, and a raised one is small print."""
    if setting == Setting.STRUCK:
        return True
    if next(islice(node.traverse(include_text=True), _MOST_NODES, None), None):
        return False
    text = " ".join(node.text().split())
    if setting != Setting.HIDDEN:
        return tag in _INLINE and len(text) <= _LONGEST_SHIFTED
    if tag in _INLINE:
        return len(text) <= _LONGEST_HIDDEN_RUN
    is_passage = len(text) > _LONGEST_HIDDEN_BLOCK or ends_sentence(text)
    return not (is_passage or tag in _HOLDS_DATA or node.css_first("table, h1"))


@lru_cache(maxsize=4096)
def _by_convention(classes: str) -> _Effects:
    """The classes of common frameworks, whose style sheets are not in the page."""
    names, effects = classes.split(), {}
    if any(map(_HIDING_CLASS.fullmatch, names)) and not any(map(_SHOWING_CLASS.fullmatch, names)):
        # The page's own rules may undo that, but not the clipping of text for screen readers.
        effects["clip" if _FOR_SCREEN_READERS.search(classes) else "display"] = Setting.HIDDEN
    if any(map(_STRIKING_CLASS.fullmatch, names)):
        effects["text-decoration"] = Setting.STRUCK
    return effects


@lru_cache(maxsize=4096)
def _effects(css: str) -> _Effects:
    def hidden(holds: object) -> Setting:
        return Setting.HIDDEN if holds else Setting.PLAIN

    effects: _Effects = {}
    for name, value in declared(css):
        match name:
            case "display":
                effects[name] = hidden(value == "none")
            case "visibility":
                effects[name] = hidden(value in ("hidden", "collapse"))
            case "font-size" if _ZERO.fullmatch(value):
                effects[name] = Setting.HIDDEN
            case "left" | "clip" if _FAR_OFF.fullmatch(value) or _NO_AREA.fullmatch(value):
                effects[name] = Setting.HIDDEN
            case "vertical-align" if value in _SHIFTS:
                effects[name] = _SHIFTS[value]
            case "text-decoration" | "text-decoration-line" if "line-through" in value:
                effects["text-decoration"] = Setting.STRUCK
    return effects
