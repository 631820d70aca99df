"""A real hub in a temporary folder, driven through the command line or the writer."""

import json
import os
import subprocess
import sys
from pathlib import Path

from pyoxigraph import Literal, NamedNode

from hub.api.caller import Caller
from hub.api.ingesting import Ingest
from hub.api.opening import open_folder
from hub.ingesting.files import Finder
from hub.ingesting.jobs import local_readers
from hub.ingesting.run import Run
from hub.ingesting.scans import Scans
from hub.search.request import Search
from hub.search.results import search_in
from hub.sparql.evaluate import Query, evaluate
from hub.sparql.library import Library
from hub.sparql.rows import rows_of
from hub.store.generations import lease
from hub.vocabulary import MH, PREFIXES
from hub.writer import Writer

ROOT = Path(__file__).parents[2]
METAHUB = str(Path(sys.executable).with_name("metahub"))
BASE = "https://example.org/"
LIBRARY = "https://library.example/"
INSTALLED_AS = {
    "hub": "hub",
    "ingest": "ingest",
    "metahub": "metahub",
    "ontology": "hub/ontology",
    "queries": "hub/queries",
}
_SUFFIXES = (".ttl", ".trig", ".txt", ".md", ".html")
TURTLE_PREFIXES = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in PREFIXES.items())


def environment(**more):
    return {k: v for k, v in os.environ.items() if not k.startswith("METAHUB_")} | more


class Hub:
    def __init__(self, root, pool):
        self.path = root / "hub"
        self.files = root / "files"
        self._pool = pool

    @property
    def folder(self):
        return open_folder(self.path, print, create=True)

    def write(self, files):
        """Save {name: text or bytes}. Turtle and TriG get the hub's prefixes."""
        for name, body in files.items():
            path = self.files / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(body, str):
                body = (
                    (TURTLE_PREFIXES if name.endswith((".ttl", ".trig")) else "") + body
                ).encode()
            path.write_bytes(body)
        return [self.files / name for name in files]

    def ingest(self, files, base=BASE):
        """Save and ingest {name or URL: body}, in that order, and give the outcomes."""
        found = []
        for name, body in files.items():
            url = name if "://" in name else base + name
            (path,) = self.write({name.replace("://", "_").rstrip("/") + _suffix(name): body})
            found += Finder(url_map={path.name: url}).find(path)
        return self._run(found)

    def ingest_folder(self, folder, base=None, url_map=None, but=None):
        """`but` names a subfolder that is left out."""
        found = Finder(base, url_map or {}).find(folder)
        return self._run([f for f in found if not (but and f.path.is_relative_to(folder / but))])

    def ingest_path(self, name, base=None, prune=False):
        """As the command does, from a path under `files`. It gives the report."""
        run = Ingest(Caller(lambda _: None, str), Finder(base), prune, None, None, None)
        return run.run(self.path, [str(self.files / name)], self._pool)

    def fetch(self, url):
        return self._run([url])

    def _run(self, found):
        with Writer(self.folder) as writer:
            scans = Scans(self._pool, writer.transcripts, writer.spool)
            return list(Run(writer, local_readers(self._pool), scans).ingest(found))

    def remove(self, *names):
        with Writer(self.folder) as writer:
            for name in names:
                assert writer.remove(name if "://" in name else BASE + name)

    def select(self, sparql):
        """Rows as dicts of strings; unbound is the empty string."""
        with lease(self.folder) as generation:
            return rows_of(evaluate(generation, 256, Query(sparql)).body)[1]

    def column(self, sparql):
        return sorted(next(iter(row.values())) for row in self.select(sparql))

    def saved(self, name, **parameters):
        """Run a saved query. Write from_ for from."""
        given = {key.rstrip("_"): str(value) for key, value in parameters.items()}
        return self.select(Library(self.folder).get(name).bind(given))

    def search(self, q="", **parameters):
        """Write from_ for from, and a list for several values."""
        lists = {k.rstrip("_"): v if isinstance(v, list) else [v] for k, v in parameters.items()}
        pairs = [(name, str(value)) for name, values in lists.items() for value in values]
        with lease(self.folder) as generation:
            return search_in(generation, Search.parse([("q", q), *pairs]))

    def record(self, url):
        """A record's values by local name, each a sorted list; empty if there is no record."""
        rows = self.select(
            f"SELECT ?p ?o {{ {NamedNode(url)} a mh:Document ; ?p ?o "
            f"FILTER STRSTARTS(STR(?p), {Literal(PREFIXES['mh'])}) }}"
        )
        record = {}
        for row in sorted(rows, key=lambda row: row["o"]):
            record.setdefault(row["p"].removeprefix(PREFIXES["mh"]), []).append(row["o"])
        return record

    def card(self, title):
        """The record with that title, as a search gives it."""
        (found,) = (d for d in self.search(limit=1000)["documents"] if d["title"] == title)
        return found

    def titles(self):
        return self.column("SELECT ?title { ?doc a mh:Document OPTIONAL { ?doc mh:title ?title } }")

    def quads(self):
        """Everything in the hub but when and from which path it was read."""
        with lease(self.folder) as generation:
            return {str(q) for q in generation.store if q.predicate not in (MH.readAt, MH.fileKey)}

    def command(self, *arguments, status=0, input=None, **variables):
        """Run `metahub` on this hub, and check its exit status."""
        done = subprocess.run(
            [METAHUB, *map(str, arguments)],
            env=environment(METAHUB_DIR=str(self.path), **variables),
            input=input,
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert done.returncode == status, done.stderr
        return done

    def json_lines(self, *arguments):
        return [json.loads(line) for line in self.command(*arguments).stdout.split("\n") if line]


def _suffix(name):
    return "" if "://" not in name or name.endswith(_SUFFIXES) else ".html"
