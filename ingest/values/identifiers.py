"""Identifiers of works."""

import re

_DOI = re.compile(r"(?:https?://(?:dx\.)?doi\.org/|doi:)?(10\.\d{4,9}/\S+)", re.IGNORECASE)


def clean_identifier(text: str) -> str | None:
    """As `doi:10.1000/x`."""
    doi = _DOI.fullmatch(text.strip())
    return f"doi:{doi[1].lower()}" if doi else None
