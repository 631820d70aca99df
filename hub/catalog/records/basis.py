"""What an aspect may rest on."""

from enum import StrEnum


class Basis(StrEnum):
    """The surest is first."""

    CORRECTED = "corrected"
    DECLARED = "declared"
    LINKED = "linked"
    FILED = "filed"
    LEARNED = "learned"
    EXTRACTED = "extracted"
