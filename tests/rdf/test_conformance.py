"""The public RDFa and microdata suites, through the same reader as any page."""

import json
import tarfile
from pathlib import Path

import pytest
from pyoxigraph import CanonicalizationAlgorithm, Dataset, RdfFormat, Store, parse

from ingest.content import Content
from ingest.readers.formats import read

SUITES = Path(__file__).parents[3] / "shared/corpus/conformance"
pytestmark = pytest.mark.skipif(not SUITES.is_dir(), reason="the suites in ../shared are absent")


def unpacked(name):
    with tarfile.open(SUITES / f"{name}.tar.gz") as archive:
        files = (member for member in archive if member.isfile())
        return {m.name.removeprefix(f"{name}/"): archive.extractfile(m).read() for m in files}


def declared(url, page, syntax):
    (reading,) = read(Content(url, page, "text/html"))
    return [quad for d in reading.declarations if d.syntax == syntax for quad in d.statements]


def canonical(quads):
    dataset = Dataset(quads)
    dataset.canonicalize(CanonicalizationAlgorithm.UNSTABLE)
    return set(dataset)


def test_rdfa():
    files = unpacked("rdfa11-html5")
    cases = [
        case
        for case in json.loads(files["manifest.jsonld"])["@graph"]
        if "html5" in case["hostLanguages"] and "rdfa1.1" in case["versions"]
    ]
    failed = []
    for case in cases:
        name = f"html5/{case['num']}"
        url = f"http://rdfa.info/test-suite/test-cases/rdfa1.1/{name}.html"
        store = Store()
        store.extend(declared(url, files[f"{name}.html"], "rdfa"))
        answer = store.query(files[f"{name}.sparql"].decode(), base_iri=url)
        if bool(answer) != case["expectedResults"]:
            failed.append(case["num"])
    assert (len(cases), failed) == (170, [])


def test_microdata():
    files = unpacked("microdata-rdf")
    manifests = json.loads(files["tests/manifest.jsonld"])["@graph"]
    cases = [case for manifest in manifests for case in manifest["entries"] if "result" in case]
    failed = []
    for case in cases:
        url = f"http://w3c.github.io/microdata-rdf/tests/{case['action']}"
        expected = parse(files[f"tests/{case['result']}"], RdfFormat.TURTLE, base_iri=url)
        found = declared(url, files[f"tests/{case['action']}"], "microdata")
        if canonical(found) != canonical(expected):
            failed.append(case["action"])
    # These two need the suite's own registry of made-up vocabularies.
    assert (len(cases), failed) == (83, ["0073.html", "0074.html"])
