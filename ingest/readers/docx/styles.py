"""Formatting, which an element has of its own, from its style, or from the style's base."""

from collections.abc import Iterator
from functools import cache

from ingest.readers.docx.xml import W, value
from ingest.readers.zipped_xml import Element

_DEEPEST = 20


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in root.iter(f"{W}style")}
        self._defaults = list(root.iter(f"{W}rPrDefault", f"{W}pPrDefault"))
        defaults = (
            key
            for key, style in self._styles.items()
            if style.get(f"{W}default") in ("1", "true") and style.get(f"{W}type") == "paragraph"
        )
        self._default: str = next(defaults, "")
        self._inherited = cache(self._look_up)

    def id_of(self, paragraph: Element) -> str:
        return value(paragraph, "pPr/pStyle") or self._default

    def name(self, style_id: str) -> str:
        """Built-in styles are stored under their English names, in every language."""
        return (value(self._styles.get(style_id), "name") or "").lower()

    def get(
        self, element: Element, styles: tuple[str, ...], path: str, key: str = "val"
    ) -> str | None:
        own = value(element, path, key)
        return self._inherited(styles, path, key) if own is None else own

    def _look_up(self, styles: tuple[str, ...], path: str, key: str) -> str | None:
        sources = (*(base for style in styles for base in self._bases(style)), *self._defaults)
        return next(
            (found for each in sources if (found := value(each, path, key)) is not None), None
        )

    def _bases(self, style_id: str | None) -> Iterator[Element]:
        for _ in range(_DEEPEST):
            if (style := self._styles.get(style_id)) is None:
                return
            yield style
            style_id = value(style, "basedOn")
