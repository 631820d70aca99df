"""The numbers that a browser puts before the items of an ordered list."""

import re

from selectolax.lexbor import LexborNode

from ingest.structure.counters import counter

_TYPES = {"a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
_LIST_STYLE = re.compile(r"list-style(?:-type)?\s*:\s*([\w-]+)")
_INTEGER = re.compile(r"\s*-?[0-9]{1,9}")


class Labels:
    def __init__(self) -> None:
        self._next: dict[int, int] = {}

    def of(self, item: LexborNode) -> str:
        """Counts the item. Empty if its list has no numbers."""
        if not (parent := item.parent) or parent.tag != "ol":
            return ""
        attributes = parent.attributes
        step = -1 if "reversed" in attributes else 1
        if parent.mem_id not in self._next:
            first = sum(child.tag == "li" for child in parent.iter()) if step < 0 else 1
            self._next[parent.mem_id] = _integer(attributes.get("start"), first)
        count = _integer(item.attributes.get("value"), self._next[parent.mem_id])
        self._next[parent.mem_id] = count + step
        styled = _LIST_STYLE.search(attributes.get("style") or "")
        series = styled[1] if styled else _TYPES.get(attributes.get("type") or "", "decimal")
        return "" if series == "none" else f"{counter(count, series)}."


def _integer(written: str | None, default: int) -> int:
    digits = _INTEGER.match(written or "")
    return int(digits[0]) if digits else default
