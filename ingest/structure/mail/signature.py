"""The signature, and the footers that lists and programs add below it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from ingest.structure.cues import Cue, Cued
from ingest.structure.front.names import names_in
from ingest.structure.mail.rows import Row
from ingest.structure.typography import EMAIL, URL, ends_sentence, looks_like_code, width

_DELIMITER = re.compile(r"\s{0,2}--\s*")
_DASHED = re.compile(r"-- ?[^\W\d]\w*(?: [A-Z]\w*)?")
_RULE = re.compile(r"\s*[-_=~*+#.:/^─━＝―☆★◆◇■□][-_=~*+#.:/^─━＝―☆★◆◇■□ ]{2,}")
_TELEPHONE = re.compile(
    r"(?<![\w.:/-])(?:\+\d|\(?\d{2,5}\)?[-./ ]{1,2}\d)[-.\d() ]{5,}\d(?![\d:])|\bx\d-?\d{3,}"
)
_ADDRESS = re.compile(
    r"\b[A-Z]{2},? +\d{5}\b|\b(?:Street|St|Road|Rd|Avenue|Ave|Drive|Suite|Box)\b"
    r"|[都道府県].{1,6}[市区町]"
)
_NICKNAME = re.compile(r' ["“]\w+["”]')
_VERSION = re.compile(r"\d+(?:\.\w+){1,5}(?: \(.*\))?")
_MOST_LINES = 14
_LONGEST_MOTTO = 3
_TAIL = 60

Block = list[Row]


def mark_signature(rows: Sequence[Row]) -> None:
    """The sender's own text ends before the quote, after it, or both."""
    stretches = [list(group) for own, group in groupby(rows, lambda row: row.role == "own") if own]
    has_patch = any(row.starts_patch for row in rows)
    for stretch in reversed(stretches[-3:]):
        stretch = stretch[-_TAIL:]
        _mark_footers(stretch)
        own = [row for row in stretch if row.role == "own"]
        signature = _delimited(own) or (() if has_patch else _undelimited(own) or _dashed(own))
        if len(words := [row for row in signature if _has_words(row)]) == 1 and has_patch:
            signature = () if _VERSION.fullmatch(words[0].text) else signature
        for row in signature:
            row.role = "signature"
        if any(_has_words(row) for row in own):
            return


def _has_words(row: Row) -> bool:
    return any(map(str.isalnum, row.text))


def _is_separator(row: Row) -> bool:
    return bool(_DELIMITER.fullmatch(row.text) or _RULE.fullmatch(row.text))


def _blocks(rows: Sequence[Row]) -> Iterator[Block]:
    """Parted above each rule."""
    block: Block = []
    for row in rows:
        if _is_separator(row) and any(map(_has_words, block)):
            yield block
            block = []
        block.append(row)
    yield block


def _mark_footers(rows: Sequence[Row]) -> None:
    """From the end: what stands under a rule and speaks of the list, and programs' one-liners."""
    blocks = list(_blocks(rows))
    for place in range(len(blocks) - 1, -1, -1):
        block = blocks[place]
        first = next((row for row in block if not row.is_blank), None)
        ruled = first is not None and _is_separator(first)
        start = _footer_start(block, ruled)
        # A list's footer may be followed by an advertisement, under a rule of its own.
        if start is None and ruled and first and place and _is_advertisement(first, blocks[:place]):
            start = 0
        if start is None and any(map(_has_words, block)):
            return
        if start is None:
            continue
        for row in block[start:]:
            row.role = "footer"
        if start:
            return


def _footer_start(block: Block, ruled: bool) -> int | None:
    paragraphs = [
        i for i, row in enumerate(block) if not row.is_blank and (not i or block[i - 1].is_blank)
    ]
    start = None
    for begin, end in reversed(list(zip(paragraphs, [*paragraphs[1:], len(block)], strict=False))):
        text = " ".join(row.text for row in block[begin:end])[:2000]
        cued = Cued(text)
        signs = cued.words(Cue.MAIL_FOOTER)
        plain = len(signs) > 1 or (cued.opening(Cue.MAIL_FOOTER) and len(text) < 200)
        if signs and (ruled or plain):
            start = begin
        elif not ruled:
            break
    above = [row for row in block[: start or 0] if _has_words(row)]
    if (
        start is not None
        and ruled
        and not any(_DELIMITER.fullmatch(row.text) for row in block[:start])
    ):
        return 0
    return start if above or start is None else 0


def _is_advertisement(rule: Row, above: list[Block]) -> bool:
    signed = any(_DELIMITER.fullmatch(row.text) for row in above[-1])
    return signed and len(rule.text) > 40 and sum(map(_has_words, above[-1])) > 0


def _delimited(rows: Sequence[Row]) -> Sequence[Row]:
    """Below "-- "."""
    for index in range(len(rows) - 1, 0, -1):
        if _DELIMITER.fullmatch(rows[index].text) and (words := sum(map(_has_words, rows[index:]))):
            return rows[index:] if words <= _MOST_LINES + 6 else ()
    return rows if rows and rows[0].text == "--" and len(rows) < _MOST_LINES else ()


def _dashed(rows: Sequence[Row]) -> Sequence[Row]:
    """A last line with the delimiter and a name in one: --ann."""
    filled = [row for row in rows if not row.is_blank]
    return (
        filled[-1:]
        if len(filled) > 1
        and rows[rows.index(filled[-1]) - 1].is_blank
        and _DASHED.fullmatch(filled[-1].text)
        else ()
    )


def _undelimited(rows: Sequence[Row]) -> Sequence[Row]:
    """Short lines at the end that begin with a name or a rule, and tell who and where that is."""
    filled = [index for index, row in enumerate(rows) if not row.is_blank][-_MOST_LINES:]
    start, named, details, needed = None, False, 0, 1
    for index in reversed(filled):
        row = rows[index]
        text = row.text.strip()
        if _is_separator(row):
            if details:
                return rows[index:] if details > needed or start is not None else ()
            continue
        if Cued(text[:80]).equals(Cue.CLOSING):
            break
        if _is_running_text(text):
            if details or index < filled[-_LONGEST_MOTTO:][0]:
                break
            needed = 3  # what stands above a motto must be a signature beyond doubt
            continue
        is_name, is_detail = _is_name(text), _is_detail(text)
        details += is_detail
        begins = (
            not index
            or rows[index - 1].is_blank
            or Cued(rows[index - 1].text[:80]).equals(Cue.CLOSING)
        )
        named = named or bool(is_name)
        # A Japanese signature begins with the organisation.
        first = is_name == "known" or (
            begins and (is_name or (is_detail and named and not text.isascii()))
        )
        if first and details >= needed:
            start = index
            if begins:
                break
    return () if start is None else rows[start:]


def _is_running_text(text: str) -> bool:
    if (
        (_is_detail(text) and not ends_sentence(text))
        or text.startswith(('"', "“"))
        or text.endswith(('"', "”"))
    ):
        return width(text) > 120
    words = text.split()
    lower = sum(word[0].islower() for word in words)
    is_sentence = (ends_sentence(text) or text[-1] in "?:") and (lower > 1 or not text.isascii())
    return is_sentence or lower > 5 or looks_like_code(text)


def _is_name(text: str) -> str | None:
    names = names_in(_NICKNAME.sub("", text[:100]))
    return names[0].kind if names and names[0].is_person else None


def _is_detail(text: str) -> bool:
    text = text[:200]
    if EMAIL.search(text) or URL.search(text) or _TELEPHONE.search(text) or _ADDRESS.search(text):
        return sum(word.isalpha() and word.islower() for word in text.split()) < 4
    cued = Cued(text)
    if cued.opening(Cue.CONTACT) and any(map(str.isdigit, text)):
        return True
    titled = not text.isascii() or (text[0].isupper() and len(text.split()) < 9)
    return titled and cued.has(Cue.POST, Cue.ORGANISATION) and not text.endswith(("。", "?"))
