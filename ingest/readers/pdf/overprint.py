"""Text that is printed twice, a hair apart, to look bold."""

from collections.abc import Iterator, Sequence

from ingest.readers.pdf.geometry import Box
from ingest.readers.pdf.words import Word

_TALLEST = 100


def printed_once(words: Sequence[Word], overprints: Sequence[Box]) -> Iterator[Word]:
    """Each word once; bold if it has a twin, or stands where PDFium has dropped one."""
    areas_at: dict[int, list[Box]] = {}
    for area in (area.grown(1) for area in overprints if area.height < _TALLEST):
        for y in range(int(area.top), int(area.bottom) + 1):
            areas_at.setdefault(y, []).append(area)
    seen: dict[tuple[str, int], list[Word]] = {}
    for word in words:
        level = round(word.box.bottom / 4)
        alike = (other for step in (-1, 0, 1) for other in seen.get((word.text, level + step), ()))
        if twin := next((other for other in alike if _coincide(other.box, word.box)), None):
            twin.font = twin.font._replace(bold=True)
            continue
        if any(area.holds(word.box) for area in areas_at.get(int(word.box.y), ())):
            word.font = word.font._replace(bold=True)
        seen.setdefault((word.text, level), []).append(word)
        yield word


def _coincide(a: Box, b: Box) -> bool:
    hair = 0.15 * a.height
    return abs(a.left - b.left) < min(hair, a.width / 2) and abs(a.y - b.y) < hair
