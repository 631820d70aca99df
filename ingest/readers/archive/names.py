"""The names of an archive's members."""

import re
import unicodedata
from contextlib import suppress

from ingest.values.text import CJK

# An accented letter of a Western name, with the byte after it, may spell one kanji in a word.
_JAPANESE = re.compile(rf"[{CJK}]{{2}}|(?<![a-z])[{CJK}](?![a-z])")


def decoded(name: bytes, western: str) -> str:
    """Each name is judged alone, so that it does not change with the other members.

    It is too short for the detector of encodings that texts have.
    """
    with suppress(UnicodeDecodeError):
        return name.decode()
    for encoding in ("euc_jp", "cp932"):
        with suppress(UnicodeDecodeError):
            if _JAPANESE.search(text := name.decode(encoding)):
                return text
    return name.decode(western)


def path_of(name: str) -> str:
    """The same for a file that was packed on Windows, on a Mac, or as ./name."""
    steps = re.split(r"[/\\]", unicodedata.normalize("NFC", name))
    return "/".join(step for step in steps if step not in ("", ".", ".."))


def is_hidden(path: str) -> bool:
    return any(step.startswith(".") or step == "__MACOSX" for step in path.split("/"))
