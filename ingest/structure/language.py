"""The language of a text, as far as its script and its commonest words tell."""

from collections.abc import Sequence

from ingest.structure.line import Line
from ingest.values.languages import evident_language, language_code

_SAMPLE_LINES = 60


def language_of(lines: Sequence[Line], declared: str | None = None) -> str | None:
    """Templates often declare the wrong language, so kana overrule the declaration."""
    prose = [line for line in lines if line.zone not in ("code", "furniture")]
    sample = " ".join(line.text[:200] for line in prose[:: len(prose) // _SAMPLE_LINES + 1])
    evident, language = evident_language(sample), language_code(declared) if declared else None
    return evident if evident == "ja" or (evident and language in (None, "ja")) else language
