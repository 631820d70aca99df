"""The lines of a message's body, each with its quote marks taken off."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from ingest.readers.text.lines import split_lines
from ingest.structure.typography import looks_like_code
from ingest.values.cues import Cue, Cued
from ingest.values.text import is_japanese

_QUOTE = re.compile(r"(?:[ \t\u3000]{0,4}[>＞]){1,60}")
# These quote only if other lines have the same mark: Ann> …, | …, : …
_RARE_QUOTE = re.compile(r"[ \t]{0,4}(?:[^\W\d_][\w.-]{0,15}[>＞]|[|｜:》»](?![-)(|:]))(?: ?[>|])*")
_INITIALS = re.compile(r"\s*[A-Z]{2,3}> ")
_PROMPTS = re.compile(r"\s*(?:my)?(?:sql|sqlite|gdb|irb|ghci|scala|ftp|shell|cmd|ps|prompt)>", re.I)
_RULE = re.compile(r"\s*+[-_=~*+#.:/^─━＝―☆★◆◇■□ ]{3,}")
_PATCH = re.compile(r" ?(?:diff -|@@ -\d|\+\+\+ \S|--- a/)")


@dataclass(slots=True)
class Row:
    text: str
    """With its indentation."""
    marks: str = ""
    role: Literal["own", "quote", "attribution", "signature", "footer"] = "own"
    soft: bool | None = None
    """Whether its end only wraps; None until that is known."""
    joiner: str | None = None
    """What stood in the place of a soft break, where the sender's program told."""
    is_forwarded: bool = False

    @property
    def is_blank(self) -> bool:
        return not self.text.strip()

    @property
    def has_words(self) -> bool:
        return any(map(str.isalnum, self.text))

    @property
    def is_delimiter(self) -> bool:
        """The "-- " above a signature, whose space is often lost."""
        return self.text.lstrip() == "--"

    @property
    def is_separator(self) -> bool:
        return self.is_delimiter or bool(_RULE.fullmatch(self.text))

    @property
    def starts_patch(self) -> bool:
        return bool(_PATCH.match(self.text))


def rows_of(text: str, *, flowed: bool = False, delete_space: bool = False) -> list[Row]:
    lines = split_lines(text.removeprefix("\ufeff").removesuffix("\n").removesuffix("\r"))
    rare = _rare_marks(lines)
    rows = [_row(line, rare) for line in lines]
    _unquote_addresses(rows)
    for row, line, below in zip(rows, lines, [*rows[1:], None], strict=True) if flowed else ():
        # RFC 3676: a space ends a wrapped line, and one that begins a line is only stuffing.
        row.soft = (
            line.endswith(" ")
            and not row.is_blank
            and not row.is_delimiter
            and below is not None
            and below.marks == row.marks
        )
        row.joiner = "" if delete_space and not line.endswith("  ") else " "
        if not row.marks:
            row.text = row.text.removeprefix(" ")
    return rows


def _row(line: str, rare: set[str]) -> Row:
    match = _QUOTE.match(line)
    if not match and rare and (match := _RARE_QUOTE.match(line)):
        match = match if _mark(match[0]) in rare else None
    if not match or line.startswith(">From "):  # an mbox's escape
        return Row(line.rstrip())
    text = line[match.end() :].removeprefix(" ").rstrip()
    return Row(text, "".join(match[0].split()), "quote")


def _mark(written: str) -> str:
    return written.strip().rstrip("> |") or written.strip()[0]


def _rare_marks(lines: list[str]) -> set[str]:
    """Those that stand before words in two lines or more, and do not draw a table or a box."""
    uses: Counter[str] = Counter()
    for line in lines:
        if (match := _RARE_QUOTE.match(line)) and not _PROMPTS.match(line):
            rest = line[match.end() :].strip()
            is_words = len(rest.split()) > 3 or is_japanese(rest)
            if "|" in rest or looks_like_code(rest):
                uses[_mark(match[0])] -= 1
            elif is_words:
                uses[_mark(match[0])] += 2 if _INITIALS.match(line) else 1
    return {mark for mark, count in uses.items() if count > 1}


def _unquote_addresses(rows: list[Row]) -> None:
    """In Japanese, a lone ＞山田さん turns to somebody and quotes nobody."""
    for above, row, below in zip([None, *rows], rows, [*rows[1:], None], strict=False):
        alone = not (above and above.marks) and not (below and below.marks)
        if row.marks and alone and len(row.text) < 30 and is_japanese(row.text):
            cued = Cued(row.text)
            if cued.ending(Cue.HONORIFIC) or cued.folded.endswith(("さん", "氏")):
                row.text, row.marks, row.role = row.marks + row.text, "", "own"
