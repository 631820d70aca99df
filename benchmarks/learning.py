"""What aspects cost: their share of an ingest, a training, and one more document.

python -m benchmarks.learning [--documents 100000] [--keywords 2000] [--sample 2000] [--files DIR]

The notes are generated: half have tags, and each tag has words of its own. A sample of them, or
your own files, is ingested twice, once with no aspects at all. The records to train on are written
straight into a store. The model from them then judges one more note, in the sample's hub.
"""

import argparse
import random
import resource
import shutil
import sys
import time
from collections.abc import Iterator
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from pyoxigraph import Literal, NamedNode, Quad, Store

from benchmarks.scale.generate import Collection, Zipf
from benchmarks.scale.measuring import Cost, run
from hub.catalog.graphs import inferred_graph
from hub.learning.examples import Examples
from hub.learning.learner import Learner
from hub.learning.ledger import Ledger
from hub.store.folder import HubFolder
from hub.store.generations import current
from hub.vocabulary import MH

METAHUB = Path(sys.executable).with_name("metahub")
_TOPIC_WORDS = 10
# Loaded as sitecustomize, so that it holds in the workers too.
_WITHOUT_ASPECTS = """
import sys
from importlib.machinery import PathFinder

STUBS = {
    "hub.catalog.records.aspects.join": "Aspects.of = lambda *_: ()",
    "hub.catalog.records.stored_phrases": "key_phrases = lambda _: ()",
}

class Finder:
    @staticmethod
    def find_spec(name, path, target=None):
        if name in STUBS:
            spec = PathFinder.find_spec(name, path)
            load = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (load(module), exec(STUBS[name], vars(module)))
            return spec

sys.meta_path.insert(0, Finder)
"""


class Notes:
    """Each has about 300 words, of which a sixth belong to its topics."""

    def __init__(self, keywords: int) -> None:
        words = Collection(0, 0).words[False].values
        self._common = Zipf(words[:10_000])
        self._topics = Zipf(words[-keywords:])
        chance = random.Random(1)
        self._own = {t: chance.sample(words[2000:], _TOPIC_WORDS) for t in self._topics.values}

    def write(self, folder: Path, numbers: range) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        for number in numbers:
            title, tags, text = self._note(number)
            (folder / f"{number}.md").write_text(
                f"---\ntitle: {title}\ntags: {tags}\n---\n\n{text}"
            )
        return folder

    def quads(self, number: int) -> Iterator[Quad]:
        """As much of its record as training reads."""
        (title, tags, text), page = self._note(number), NamedNode(f"urn:note:{number}")
        yield Quad(page, MH.standing, Literal("read"))
        yield Quad(page, MH.title, Literal(title))
        yield Quad(page, MH.structure, page)
        yield Quad(page, MH.text, Literal(text), inferred_graph(page.value))
        for tag in tags:
            yield Quad(page, MH.aspect, aspect := NamedNode(f"urn:aspect:{number}:{tag}"))
            yield Quad(aspect, MH.basis, Literal("declared"))
            yield Quad(aspect, MH.keywordText, Literal(tag))

    def _note(self, number: int) -> tuple[str, list[str], str]:
        chance = random.Random(number)
        topics = list(dict.fromkeys(self._topics.pick(chance, 2)))
        own = [word for topic in topics for word in (topic, *self._own[topic])]

        def sentence() -> str:
            words = self._common.pick(chance, 10) + chance.choices(own, k=2)
            chance.shuffle(words)
            return "The {} {} of {} is {} {} in {}, and {} {} {} to {} {} {}.".format(*words)

        title = " ".join(self._common.pick(chance, 3) + chance.choices(own)).title()
        parts = (f"## Part {n}\n\n{' '.join(sentence() for _ in range(6))}\n" for n in (1, 2, 3))
        return title, [] if number % 2 else topics, "\n".join(parts)


def ingest(hub: Path, files: Path, *variables: str) -> Cost:
    return run("env", f"METAHUB_DIR={hub}", *variables, METAHUB, "ingest", files)


def share_of_ingest(files: Path, folder: Path) -> None:
    (folder / "sitecustomize.py").write_text(_WITHOUT_ASPECTS)
    without = ingest(folder / "bare", files, f"PYTHONPATH={folder}")
    whole = ingest(folder / "hub", files)
    print(f"ingest without aspects: {without}")
    print(f"ingest with them:       {whole}, {whole.cpu_seconds / without.cpu_seconds - 1:+.0%}")


def training(documents: int, folder: Path) -> None:
    """Run it in a process of its own, so that the peak of memory is its own."""
    store, ledger = Store.read_only(str(folder / "store")), Ledger()
    ledger.held.update(documents=documents, declared=documents // 2)
    (learned := folder / "before" / "learned").mkdir(parents=True)
    ledger.trained = ledger.held
    ledger.write(learned / "ledger.json")
    began, learner = time.process_time(), Learner(learned.parent, folder)
    learner.train(Examples(store))
    learner.add_to(folder / "after")
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(f"training: {time.process_time() - began:.0f} s of CPU, {megabytes} MB", flush=True)


def write_store(notes: Notes, documents: int, folder: Path) -> None:
    store = Store(folder / "store")
    store.bulk_extend(quad for number in range(documents) for quad in notes.quads(number))
    store.optimize()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=100_000)
    parser.add_argument("--keywords", type=int, default=2000)
    parser.add_argument("--sample", type=int, default=2000)
    parser.add_argument("--files", type=Path)
    given = parser.parse_args()
    notes = Notes(given.keywords)
    with TemporaryDirectory() as name:
        folder = Path(name)
        share_of_ingest(given.files or notes.write(folder / "notes", range(given.sample)), folder)
        if not given.documents:
            return
        for step in (partial(write_store, notes), training):
            process = get_context("spawn").Process(target=step, args=(given.documents, folder))
            process.start()
            process.join()
        learned = current(HubFolder.open_or_create(folder / "hub")).path / "learned"
        shutil.rmtree(learned)
        shutil.copytree(folder / "after" / "learned", learned)
        untagged = given.documents | 1
        more = notes.write(folder / "more", range(untagged, untagged + 1))
        print(f"one more document: {ingest(folder / 'hub', more)}")


if __name__ == "__main__":
    main()
