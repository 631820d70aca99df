"""Which line ends only wrap. Code, lists and tables keep theirs."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from ingest.readers.mail.rows import Row
from ingest.structure.typography import ends_sentence, looks_like_code
from ingest.values.text import CJK, KANA, URL, width

_NARROWEST, _WIDEST = 56, 100
_ITEM = re.compile(r"\s*(?:[-*+•]\s|[・●○■□※＃]|[(（]?\w{1,2}[.)）．]\s|[①-⑳])")
_FIELD = re.compile(r"\s*[\w-]{1,30}: |\s*\[? ?\d[\d:./-]{6,}")
_WORD = re.compile(r"[(\"'“]?[^\W\d_]+(?:['’-][^\W\d_]+)*[)\"'”]?[.,;:!?]*")
_KANA = re.compile(f"[{KANA}]")
_JAPANESE_END = re.compile(
    rf"(?:[。．！？!?：:…]|・・|\.\.|[(（][^{CJK}]*[)）].?|[wｗ笑汗][)）]?)[」』)）]*$"
)
_GOES_ON = re.compile(
    r"(?:[、，,をにはがのでともてやへばしり]|から|けど|など|ため|より|いう|ような|する|した|いる|ある|れる|れた)$"
)


def mark_soft_breaks(rows: Sequence[Row]) -> None:
    by_marks: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        by_marks[row.marks].append(row)
    # Each level of quotation was wrapped by another program.
    margins = {marks: _margin(group) for marks, group in by_marks.items()}
    in_patch = False
    for row, below in pairwise(rows):
        in_patch = row.starts_patch or (in_patch and row.text[:1] in " +-@id\t")
        if row.soft is None and not (in_patch or row.is_blank or below.is_blank):
            same = (row.marks, row.role) == (below.marks, below.role)
            if same and row.role not in ("signature", "footer"):
                row.soft = _wraps(row.text, below.text, margins[row.marks])


def _margin(rows: list[Row]) -> int:
    """The width that the longest lines of words have."""
    widths = sorted(
        w
        for row in rows
        if row.role != "footer" and _is_words(row.text) and (w := width(row.text)) <= _WIDEST
    )
    return max(widths[len(widths) * 9 // 10] if widths else 0, _NARROWEST)


def _wraps(text: str, below: str, margin: int) -> bool:
    if _ITEM.match(below):
        return False
    if _KANA.search(text) or (_KANA.search(below) and not text.isascii()):
        return _goes_on_in_japanese(text, below, margin)
    first = below.split()[0]
    if (width(text) > _WIDEST and " " in text.strip()) or not any(map(str.isalnum, below)):
        return False
    if _FIELD.match(below) and (_FIELD.match(text) or first[0].isupper()):
        return False
    room = margin - width(text) - 1 - len(first)
    if not (_is_words(text) or (_is_words(below) and not looks_like_code(text))):
        return False
    if _indent(below) > _indent(text) + 1 and not _ITEM.match(text):
        return room < 0 and first[0].islower() and _is_words(below)
    if room < 3:
        return True
    # Wrapped by hand, or wrapped twice: the sentence plainly goes on.
    open_ended = text[-1].isalpha() or text[-1] == ","
    return open_ended and _is_words(text) and (room < 12 or (first[0].islower() and room < 25))


def _goes_on_in_japanese(text: str, below: str, margin: int) -> bool:
    """Japanese writers break lines by hand, at the end of a phrase."""
    if ends_sentence(text) or _JAPANESE_END.search(text[-20:]) or URL.match(below.strip()):
        return False
    if not _KANA.search(below) and (below.isascii() or looks_like_code(below)):
        return width(text) > margin - 8 and not looks_like_code(below)
    if text.endswith(("、", "，")):
        return True
    return (
        width(text) > min(margin - 16, 50)
        or bool(_GOES_ON.search(text[-4:]))
        or (width(text) > 24 and ends_sentence(below) and _indent(below) <= _indent(text))
    )


def _is_words(text: str) -> bool:
    tokens = text[:200].split()
    words = sum(bool(_WORD.fullmatch(token)) for token in tokens)
    if not text.isascii() and _KANA.search(text):
        return True
    is_code = text.endswith((";", "{", "}")) and looks_like_code(text.rstrip(";"))
    return words > 1 and words >= len(tokens) * 0.6 and not is_code and "    " not in text.strip()


def _indent(text: str) -> int:
    return width(text[: len(text) - len(text.lstrip())].expandtabs())
