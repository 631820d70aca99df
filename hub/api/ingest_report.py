"""What an ingest did."""

from collections import Counter
from dataclasses import dataclass, field

from hub.ingesting.outcome import Outcome, Status


@dataclass(frozen=True, repr=False)
class IngestReport:
    outcomes: list[Outcome] = field(default_factory=list)
    """One for each file, URL and pruned source."""

    @property
    def counts(self) -> Counter[str]:
        """By status, such as "added"."""
        return Counter(outcome.status.value for outcome in self.outcomes)

    @property
    def errors(self) -> list[str]:
        return [line for outcome in self.outcomes for line in error_lines(outcome)]

    def __str__(self) -> str:
        counts = self.counts
        return ", ".join(f"{counts[s]:,} {s}" for s in Status if counts[s]) or "No files found"

    def __repr__(self) -> str:
        return f"<IngestReport: {self}>"


def error_lines(outcome: Outcome) -> list[str]:
    return [f"{outcome.name}: {error}" for error in outcome.errors]
