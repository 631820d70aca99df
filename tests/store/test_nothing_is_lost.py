"""Whatever a user does, in whatever order, nothing goes that they did not ask to remove.

Each work has a title of its own, which no edit changes, so the hub can be asked what it has kept.
"""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from hub import corrections
from hub.catalog.reserve import claimed_url, is_reserve
from hub.cli.remove import remove_sources
from hub.dumps import restore_dump, write_dump
from hub.errors import Conflict, HubError
from hub.ingesting import uploads
from hub.store.backup import back_up
from hub.store.generations import lease
from hub.writer import Writer
from ingest.content import Content
from tests.harvest.sites import Site, harvest, page, turtle
from tests.support.archives import response
from tests.support.hubs import Hub

IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
"""Waiting for the disk would take most of the time, and no power is cut here."""
PAGES = ["a.html", "b.html", "sub/a.html"]
pages = st.sampled_from(PAGES)
folders = st.sampled_from(["V", "W", "V/sub"])
picks = st.integers(0, 11)


def works_in(text):
    return set(re.findall(r"Kite number \d+", text))


def pick(choices, number):
    return sorted(choices)[number % len(choices)]


class User(RuleBasedStateMachine):
    def __init__(self, pool, site, stranger):
        super().__init__()
        self.pool, self.site, self.home = pool, site, TemporaryDirectory(dir=IN_MEMORY)
        self.hub, self.stranger = self.new_hub(), stranger
        self.base, self.numbers = f"{site.url}/", count(1)
        self.kept = set()
        """The works that the hub must have, shown or in reserve."""
        self.places = {}
        """Every path that each work's file has had, also by a move of its folder."""
        self.harvested = {}
        self.captured, self.written = set(), set()
        self.corrected = {}
        """By the summary that a correction gave, its work and the IRI that it was last on."""
        self.last_shown = {}
        self.copy = self.new_hub()
        site.routes = {}

    def new_hub(self):
        return Hub(Path(mkdtemp(dir=self.home.name)), self.pool)

    def teardown(self):
        self.home.cleanup()

    def work(self):
        return f"Kite number {next(self.numbers)}"

    def files(self, folder=""):
        return [path for path in (self.hub.files / folder).rglob("*") if path.is_file()]

    def shown(self):
        """Each work's URLs."""
        found = {}
        for row in self.hub.select("SELECT * { ?doc a mh:Document ; mh:title ?title }"):
            found.setdefault(row["title"], set()).add(row["doc"])
        return found

    def shown_at(self, url):
        return set(self.hub.record(url).get("title", ()))

    def works_from(self, folder):
        root = self.hub.files / folder
        return {w for w, paths in self.places.items() if any(root in p.parents for p in paths)}

    def save(self, name, body):
        path = self.hub.files / name
        if not any(path in paths for paths in self.places.values()):  # that would be an edit
            self.hub.write({name: body})
            self.places |= {work: {path} for work in works_in(str(body))}

    @initialize(has_base=st.booleans())
    def begin(self, has_base):
        for name in ("V/a.html", "V/b.html", "V/sub/a.html", "W/a.html"):
            self.save(name, page(self.work()))
        self.archive("W", "a.html", 2020)
        self.ingest("V", has_base, prune=False)
        self.correct(0)
        self.back_up_again()

    @rule(folder=folders, name=pages)
    def write_a_file(self, folder, name):
        self.save(f"{folder}/{name}", page(self.work()))

    @rule(folder=folders, name=pages, year=st.sampled_from([2020, 2024]))
    def archive(self, folder, name, year):
        self.captured.add(work := self.work())
        capture = response(self.base + name, page(work), Date=year)
        self.save(f"{folder}/{year}.warc", capture)

    @precondition(lambda self: self.files())
    @rule(number=picks, deletes=st.booleans())
    def edit_or_delete(self, number, deletes):
        path = pick(self.files(), number)
        if deletes:
            path.unlink()
        elif path.suffix == ".html":
            path.write_text(path.read_text() + "<p>More.")

    @precondition(lambda self: self.files())
    @rule(number=picks, whole=st.booleans(), has_base=st.booleans(), prune=st.booleans())
    def rename_and_ingest(self, number, whole, has_base, prune):
        file = pick(self.files(), number)
        old = file.parent if whole else file
        new = old.rename(old.with_stem(f"renamed{next(self.numbers)}"))
        for paths in self.places.values():
            paths |= {new / p.relative_to(old) for p in paths if p.is_relative_to(old)}
        self.ingest(new.relative_to(self.hub.files).parts[0], has_base, prune)

    @rule(folder=folders, has_base=st.booleans(), prune=st.booleans())
    def ingest(self, folder, has_base, prune):
        if not (files := self.files(folder)):
            return
        report = self.hub.ingest_path(folder, self.base if has_base else None, prune)
        assert all(re.search("another file|through /store", error) for error in report.errors)
        there = {work for path in files for work in works_in(path.read_text())}
        if prune:
            self.kept -= self.works_from(folder) - there
        refused = {outcome.name for outcome in report.outcomes if outcome.errors}
        read = {w for path in files if str(path) not in refused for w in works_in(path.read_text())}
        self.kept |= read
        if prune:
            assert all(len(urls) == 1 for work, urls in self.shown().items() if work in read)

    @rule(names=st.sets(pages))
    def harvest_the_site(self, names):
        self.kept -= set(self.harvested.values())
        self.harvested = {name: self.harvested.get(name) or self.work() for name in sorted(names)}
        self.site.routes = {f"/{name}": page(work) for name, work in self.harvested.items()}
        self.site.routes["/"] = page("The club", *PAGES)
        harvest(self.hub, self.pool, self.site.url, guess=False)
        self.kept |= set(self.harvested.values())
        self.captured |= set(self.harvested.values())

    @rule(name=st.sampled_from(["b.html", "notes"]))
    def put_a_graph(self, name):
        url, work = self.base + name, self.work()
        shown = self.shown_at(url)
        self.written.add(work)
        with suppress(Conflict), Writer(self.hub.folder) as writer:
            body = Content(url, turtle(work).encode(), "text/turtle")
            is_new = uploads.upload(writer, self.pool, url, [body], add=False)
            self.kept = (self.kept - shown if not is_new else self.kept) | {work}

    @rule(name=pages)
    def remove_a_url(self, name):
        self.kept -= self.shown_at(self.base + name)
        self.remove(self.base + name, under=False)

    @rule(folder=folders)
    def remove_a_folder(self, folder):
        self.kept -= self.works_from(folder)
        self.remove(str(self.hub.files / folder), under=False)

    def remove(self, given, under):
        with Writer(self.hub.folder) as writer:
            remove_sources(writer, [given], under=under)

    @precondition(lambda self: self.kept)
    @rule(number=picks)
    def correct(self, number):
        if shown := {w: urls for w, urls in self.shown().items() if works_in(w)}:
            url = min(shown[work := pick(shown, number)])
            if "summary" not in self.hub.record(url):
                with Writer(self.hub.folder) as writer:
                    summary = f"Remark {next(self.numbers)}"
                    corrections.correct(writer, url, {"summary": [summary]})
                self.corrected[summary] = work, url

    @rule()
    def back_up_again(self):
        back_up(self.hub.folder, self.copy.path)
        assert self.copy.quads() == self.hub.quads()

    @rule()
    def back_up_another_hub_there(self):
        before = self.copy.quads()
        with pytest.raises(HubError):
            back_up(self.stranger.folder, self.copy.path)
        assert self.copy.quads() == before

    @rule(by_dump=st.booleans())
    def restore(self, by_dump):
        """The user goes on with a restored dump, or with a backup."""
        before, heir = self.hub.quads(), self.new_hub()
        if by_dump:
            dump = heir.path.with_name("dump.nq")
            with lease(self.hub.folder) as generation, dump.open("wb") as out:
                write_dump(generation.store, out)
            with Writer(heir.folder) as writer, dump.open("rb") as stream:
                restore_dump(writer, stream)
        else:
            back_up(self.hub.folder, heir.path)
        self.hub.path = heir.path
        assert self.hub.quads() == before
        self.copy = self.new_hub()
        self.back_up_again()

    @invariant()
    def nothing_has_gone(self):
        reserved = self.hub.column("SELECT ?text { GRAPH ?g { ?g mh:reservedQuads ?text } }")
        assert self.kept <= self.shown().keys() | works_in("".join(reserved))

    @invariant()
    def a_correction_is_on_its_work_or_stranded(self):
        rows, shown = self.hub.saved("corrections"), self.shown()
        assert sorted(row["value"] for row in rows) == sorted(self.corrected)
        for row in rows:
            work, last = self.corrected[row["value"]]
            was_at = self.last_shown.get(work, set())
            if row["stranded"] == "true":
                for url in shown.get(work, set()) - was_at if last in was_at else ():
                    assert "summary" in self.hub.record(url), "it could have followed"
            elif work not in (there := self.shown_at(row["doc"])):
                # Captures that follow each other are one document, as are a graph's versions.
                assert row["doc"] == last and last in was_at
                assert {work, *there} <= self.captured or {work, *there} <= self.written
                (work,) = there
            self.corrected[row["value"]] = work, row["doc"]
        self.last_shown = shown

    @invariant()
    def only_a_url_with_an_owner_has_a_reserve(self):
        sources = {row["source"] for row in self.hub.saved("sources")}
        assert {claimed_url(name) for name in sources if is_reserve(name)} <= sources


def test_nothing_is_lost(new_hub, readers, monkeypatch):
    (stranger := new_hub()).ingest({"a.html": page("Another club")})
    monkeypatch.setenv("no_proxy", "*")
    site = Site({})
    try:
        run_state_machine_as_test(
            lambda: User(readers, site, stranger),
            settings=settings(max_examples=10, stateful_step_count=20, phases=[Phase.generate]),
        )
    finally:
        site.stop()
