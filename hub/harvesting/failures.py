"""What a harvest could not read, as entries of the hub's account."""

from hub.catalog.unread import Unread, Verdict
from ingest.harvest.lead import Lead
from ingest.harvest.tally import Tally
from ingest.harvest.visit import Outcome, Visit

_VERDICTS: dict[Outcome, Verdict] = {
    **dict.fromkeys((Outcome.OTHER, Outcome.FORBIDDEN), "skipped"),
    **dict.fromkeys((Outcome.GONE, Outcome.SOFT_404), "dead"),
    **dict.fromkeys(
        (Outcome.UNREADABLE, Outcome.DENIED, Outcome.REFUSED, Outcome.FAILED), "failed"
    ),
}


class Failures:
    def __init__(self, harvest: str) -> None:
        self._harvest = harvest
        self._met: dict[str, tuple[Verdict, str]] = {}

    def note(self, lead: Lead, visit: Visit) -> None:
        """A guess that misses is no failure, nor is a page that is gone and no longer linked."""
        self._met.pop(lead.url, None)
        if visit.outcome.is_dead and not lead.depth:
            return
        if not lead.guess and (verdict := _VERDICTS.get(visit.outcome)):
            self._met[lead.url] = verdict, visit.cause or visit.outcome.value

    def entries(self, tally: Tally) -> list[Unread]:
        seeds: dict[str, tuple[Verdict, str]] = {
            url: ("failed", cause) for url, cause in tally.failed_seeds.items()
        }
        dead: dict[str, tuple[Verdict, str]] = {
            url: ("dead", cause) for url, cause in tally.dead_links.items()
        }
        met = self._met | seeds | dead
        return [Unread(url, *said, harvest=self._harvest) for url, said in met.items()]
