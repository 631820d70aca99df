"""The runs of a Word paragraph, as a reader of the page sees them."""

from ingest.readers.docx.styles import Styles
from ingest.readers.docx.xml import W, is_on, number, text_of, value, within
from ingest.readers.file_properties import is_prompt
from ingest.readers.zipped_xml import Element
from ingest.values.runs import Setting, written_together

_SHIFTS = {"superscript": Setting.RAISED, "subscript": Setting.LOWERED}
_LEAST_LIFT = 4
"""In half points."""


def runs_of(paragraph: Element, styles: Styles) -> list[tuple[Element, str]]:
    """Each with its text, which is empty if it is hidden. A template's prompts are left out."""
    style_id = styles.id_of(paragraph)
    runs = [run for run in within(paragraph, "r") if not _awaits_text(run)]
    texts = list(map(text_of, runs))
    if is_prompt("".join(texts)):
        return []
    lifts = [number(value(run, "rPr/position")) for run in runs]
    baseline = next((lift for lift, text in zip(lifts, texts, strict=True) if text.strip()), 0)
    settings = (
        _setting(run, styles, style_id, lift - max(baseline, 0))
        for run, lift in zip(runs, lifts, strict=True)
    )
    return list(zip(runs, written_together(zip(texts, settings, strict=True)), strict=True))


def _awaits_text(run: Element) -> bool:
    control = next(run.iterancestors(f"{W}sdt"), None)
    return is_on(value(control, "sdtPr/showingPlcHdr"))


def _setting(run: Element, styles: Styles, style_id: str, lift: int) -> Setting:
    own = (value(run, "rPr/rStyle") or "", style_id)
    if is_on(styles.get(run, own, "rPr/vanish")):
        return Setting.HIDDEN
    lifted = Setting.RAISED if lift >= _LEAST_LIFT else Setting.PLAIN
    setting = _SHIFTS.get(styles.get(run, own, "rPr/vertAlign") or "", lifted)
    is_struck = any(is_on(styles.get(run, own, f"rPr/{name}")) for name in ("strike", "dstrike"))
    return setting | Setting.STRUCK if is_struck else setting
