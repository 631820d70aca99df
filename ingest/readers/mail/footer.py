"""The footers that lists, mail programs and lawyers add at the end of a message."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ingest.readers.mail.rows import Row
from ingest.values.cues import Cue, Cued

_LONG_RULE = 40

Block = list[Row]


def mark_footers(rows: Sequence[Row]) -> None:
    """From the end upwards, until a block is the sender's."""
    blocks = [block for block in _blocks(rows) if any(row.has_words for row in block)]
    for above, block in reversed(list(pairwise([Block(), *blocks]))):
        start = 0 if _is_advertisement(block, above) else _footer_start(block)
        if start is None:
            return
        for row in block[start:]:
            row.role = "footer"
        if start:
            return


def _blocks(rows: Sequence[Row]) -> Iterator[Block]:
    """Parted above each rule."""
    block: Block = []
    has_words = False
    for row in rows:
        if row.is_separator and has_words:
            yield block
            block, has_words = [], False
        block.append(row)
        has_words = has_words or row.has_words
    yield block


def _footer_start(block: Block) -> int | None:
    """Under a rule one cue is enough. Otherwise it takes two, or a program's one-liner."""
    ruled = next(row for row in block if not row.is_blank).is_separator
    begins = [
        i for i, row in enumerate(block) if not row.is_blank and (not i or block[i - 1].is_blank)
    ]
    start = None
    for begin, end in reversed(list(pairwise([*begins, len(block)]))):
        text = " ".join(row.text for row in block[begin:end])[:2000]
        cued = Cued(text)
        signs = len(cued.words(Cue.MAIL_FOOTER))
        if signs > (0 if ruled else 1) or (len(text) < 200 and cued.opening(Cue.MAIL_FOOTER)):
            start = begin
        elif not ruled:
            break
    # Below "-- " a signature may stand first; below any other rule, all is the footer.
    whole = ruled and not any(row.is_delimiter for row in block[:start])
    return 0 if start and (whole or not any(row.has_words for row in block[:start])) else start


def _is_advertisement(block: Block, above: Block) -> bool:
    """Whatever stands under a long rule below a plain signature."""
    separators = [row for row in above if row.is_separator]
    signed = len(separators) == 1 and separators[0].is_delimiter
    return signed and len(block[0].text) > _LONG_RULE
