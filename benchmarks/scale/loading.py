"""What it costs to get documents in."""

import shutil
from pathlib import Path
from statistics import median

from benchmarks.scale.generate import BASE, Collection
from benchmarks.scale.measuring import Cost, run
from benchmarks.scale.peers import OXIGRAPH
from tests.support.hubs import METAHUB


def _ingest(hub: Path, *arguments: object) -> Cost:
    return run(METAHUB, "ingest", "--hub", hub, *arguments)


def _add_lists(collection: Collection, work: Path) -> None:
    collection.write_lists(lists := work / "lists")
    print("The link collections:", _ingest(work / "hub", lists, "--url-map", lists / "urls.tsv"))


def one_more(collection: Collection, work: Path) -> None:
    """The median seconds of the whole command; the documents are taken out again."""
    hub, seconds = work / "hub", []
    for number in range(collection.size, collection.size + 5):
        collection.write_documents(folder := work / "more" / str(number), range(number, number + 1))
        seconds.append(_ingest(hub, folder, "--base", BASE).seconds)
    run(METAHUB, "remove", "--hub", hub, work / "more")
    print(f"One more document: {median(seconds):.2f} s")


def build_from_documents(collection: Collection, work: Path) -> None:
    hub, files = work / "hub", work / "files"
    collection.write_documents(files, range(collection.size))
    print(f"{collection.size:,} documents:", first := _ingest(hub, files, "--base", BASE))
    again = _ingest(hub, files, "--base", BASE)
    print(f"All again, unchanged: {again}, {again.seconds / first.seconds:.1%}")
    _add_lists(collection, work)


def build_from_catalogue(collection: Collection, work: Path) -> None:
    collection.write_catalogue(file := work / "catalogue.nt", light=True)
    print(f"{collection.size:,} records:", _ingest(work / "hub", file))
    _add_lists(collection, work)


def rdf_beside_oxigraph(collection: Collection, work: Path) -> None:
    collection.write_catalogue(file := work / "full.nt", light=False)
    theirs = run(OXIGRAPH, "load", "--location", work / "loaded-by-oxigraph", "--file", file)
    ours = _ingest(work / "loaded-by-metahub", file)
    print(f"Loading RDF: {ours}; oxigraph load {theirs}; {ours.seconds / theirs.seconds:.1f} x")
    for folder in work.glob("loaded-by-*"):
        shutil.rmtree(folder)


def two_cores_beside_one(pages: list[Path], work: Path) -> None:
    one, two = (
        run(
            "taskset",
            "--cpu-list",
            cores,
            METAHUB,
            "ingest",
            "--hub",
            work / f"cores-{cores}",
            *pages,
        )
        for cores in ("0", "0-1")
    )
    print(f"Pages on one core: {one}; on two: {two}; {one.seconds / two.seconds:.2f} x")
    for folder in work.glob("cores-*"):
        shutil.rmtree(folder)
