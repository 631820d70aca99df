"""Telling writing from code and data, for files whose names do not tell."""

import re

from ingest.structure.typography import looks_like_code
from ingest.values.text import KANA

_SAMPLE = 4000
_WORDS = re.compile(rf"(?:[^\W\d_]+[,.']? ){{4}}[^\W\d_]|[{KANA}]{{3}}")
_PROGRAM = re.compile(r"#|//|/?\*|;;|[\w.$()%-]+ ?[:+?]?=|[{}\[\]<\"]|[A-Z]{3,10} \S+$")


def is_prose(text: str) -> bool:
    """Whether lines of words outweigh lines of code. A comment counts as code."""
    if text.startswith(("#!", "{", "<")):
        return False
    words = code = 0
    rows = [row for line in text[:_SAMPLE].splitlines() if (row := line.strip())]
    for row in rows:
        if looks_like_code(row) or (_PROGRAM.match(row) and not row.startswith("* ")):
            code += 1
        elif _WORDS.search(row[:200]):
            words += 1
    return words > code and words * 5 >= len(rows)
