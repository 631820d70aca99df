"""Reading files, folders and single URLs into a hub."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path

from hub.api.arguments import path_of
from hub.api.caller import Caller, OnProgress
from hub.api.ingest_report import IngestReport, error_lines
from hub.api.opening import become_writer, open_folder
from hub.errors import HubError
from hub.ingesting.files import File, Finder, Passed, known_outcome, located
from hub.ingesting.jobs import Readers, local_readers, reader_pool
from hub.ingesting.outcome import Outcome, Status
from hub.ingesting.prune import drop, former_urls, prune_folder
from hub.ingesting.recipes import Recipe, remember
from hub.ingesting.removals import NOTHING, Removals
from hub.ingesting.run import Input, Run
from hub.ingesting.scans import Scans
from hub.store.turns import Access
from hub.workers.pool import Pool
from hub.writer import Writer
from ingest.errors import Unreadable
from ingest.harvest.seeds import Seed
from ingest.urls import is_web


@dataclass(frozen=True)
class Ingest:
    caller: Caller
    finder: Finder
    prune: bool
    jobs: int | None
    scheduler: str | None
    on_progress: OnProgress | None
    url_map_file: Path | None = None
    repeats: Mapping[str, Removals] | None = None
    """In a refresh, what has been removed of each input."""
    report: IngestReport = field(default_factory=IngestReport)

    def run(self, hub: Path, inputs: list[str], pool: Pool | None = None) -> IngestReport:
        """It starts its own workers, unless it is lent a pool."""
        found = [each for given in inputs for each in self._find(given)]
        self._check_url_map(inputs)
        known = [known_outcome(each) for each in found]
        if not hub.exists() and all(isinstance(each, Outcome) for each in known):  # nothing to read
            self._add(each for each in known if isinstance(each, Outcome))
            return self.report
        notify = self.caller.notify
        with (
            nullcontext(pool) if pool else reader_pool(self.jobs) as workers,
            self._readers(workers) as readers,
            become_writer(open_folder(hub, notify, create=True), notify, Access.LONG) as writer,
            closing(Scans(workers, writer.transcripts, writer.spool, notify)) as scans,
        ):
            if self.repeats is None:
                remember(writer.folder, list(self._recipes(inputs)))
            for done, outcome in enumerate(Run(writer, readers, scans).ingest(found), 1):
                self._add([outcome])
                if self.on_progress:
                    self.on_progress(done, len(found))
            for given in inputs if self.prune else ():  # last, since a file may only have moved
                self._add(prune_folder(writer, path_of(given)))
            if self.prune or self.report.counts[Status.ADDED]:
                self._add(self._settle_former_urls(writer, found))
        if reserved := sum(outcome.reserved for outcome in self.report.outcomes):
            notify(
                f"{reserved:,} readings are held in reserve, since their URLs have other owners; "
                "see `metahub query sources`"
            )
        return self.report

    def _find(self, given: str) -> list[Input]:
        found: list[Input] = [given] if is_web(given) else list(self.finder.find(path_of(given)))
        if self.prune and not (any(isinstance(x, File) for x in found) and path_of(given).is_dir()):
            prune = self.caller.spell("prune")
            raise HubError(f"{prune} takes folders that hold files, and {given} is none")
        if self.repeats and (removed := self.repeats[given]) != NOTHING:
            return [each for each in found if not _is_among(each, removed)]
        return found

    def _recipes(self, inputs: list[str]) -> Iterator[Recipe]:
        file = self.url_map_file
        options = {
            "base": self.finder.base,
            "url_map": str(file.resolve())
            if file and file.is_file()
            else dict(self.finder.url_map),
            "prune": bool(self.prune),
            "jobs": self.jobs,
            "scheduler": self.scheduler,
        }
        for given in inputs:
            if is_web(given):
                with suppress(Unreadable):  # the run reports it
                    seed = Seed.parse(given)
                    yield Recipe("url", (seed.url,), {}, bool(seed.authorization))
            elif (path := path_of(given)).exists():
                place = path.resolve() if path.is_dir() else located(path)
                yield Recipe("path", (str(place),), options)

    def _check_url_map(self, inputs: list[str]) -> None:
        met = self.finder.mapped
        unused = sorted(self.finder.url_map.keys() - met)
        if unused and (not met or any(path_of(given).is_dir() for given in inputs)):
            self.caller.notify(
                f"warning: {len(unused)} files of the URL map were not met, such as {unused[0]}"
            )

    def _readers(self, pool: Pool) -> AbstractContextManager[Readers]:
        if not self.scheduler:
            return nullcontext(local_readers(pool))
        from hub.ingesting.cluster import cluster_readers  # it brings a reader with it

        return cluster_readers(self.scheduler, pool)

    def _settle_former_urls(self, writer: Writer, found: list[Input]) -> Iterator[Outcome]:
        former = former_urls(writer.store, (file for file in found if isinstance(file, File)))
        for old, new in former.items():
            writer.moved(old, new)
        if self.prune:
            yield from drop(writer, former)
        elif former:
            self.caller.notify(
                f"warning: {len(former):,} files are also under an earlier URL, "
                f"which {self.caller.spell('prune')} drops"
            )

    def _add(self, outcomes: Iterable[Outcome]) -> None:
        for outcome in outcomes:
            self.report.outcomes.append(outcome)
            for line in error_lines(outcome):
                self.caller.notify(line)


def _is_among(found: Input, removed: Removals) -> bool:
    file = found.file if isinstance(found, Passed) else found
    return isinstance(file, File) and (removed.has_path(file.path) or removed.has_url(file.url))
