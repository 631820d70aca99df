"""What an office file repeats at the head and the foot of its pages."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ingest.structure.document import Document
from ingest.values.runs import in_full

_PAGE_NUMBER = re.compile(r"(?:[\W\d_]|page|of|ページ|頁)*+", re.IGNORECASE)


def with_page_headers(document: Document, texts: Iterable[str]) -> Document:
    """Each stands once, after the text that is under no heading. It gives no value."""
    lines = dict.fromkeys(in_full(" ".join(text.split())) for text in texts)
    worded = "\n".join(line for line in lines if not _PAGE_NUMBER.fullmatch(line))
    return replace(document, text="\n\n".join(filter(None, (document.text, worded))))
