"""The report of an ingest: a line for each error as it happens, and the counts at the end."""

from collections import Counter
from collections.abc import Iterable
from typing import NoReturn

from hub.cli.terminal import report
from hub.ingesting.outcome import Outcome, Status


class Tally:
    def __init__(self) -> None:
        self._counts = Counter[Status]()
        self._warned = 0
        self._has_errors = False

    def add(self, outcome: Outcome) -> None:
        self._counts[outcome.status] += 1
        self._warned += bool(outcome.warnings)
        self._has_errors |= bool(outcome.errors)
        for error in outcome.errors:
            report(f"{outcome.name}: {error}")

    @property
    def has_news(self) -> bool:
        return bool(self._counts[Status.ADDED])

    def add_all(self, outcomes: Iterable[Outcome]) -> None:
        for outcome in outcomes:
            self.add(outcome)

    def finish(self) -> NoReturn:
        counts = [f"{self._counts[status]:,} {status}" for status in Status if self._counts[status]]
        warned = f"; {self._warned:,} with warnings (see `metahub query warnings`)"
        report((", ".join(counts) or "No files found") + (warned if self._warned else "") + ".")
        raise SystemExit(1 if self._has_errors else 0)
