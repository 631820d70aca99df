"""The cost of reading PDFs: CPU time beside camelot's own, and the memory for a long one.

    python benchmarks/pdf.py speed FILE…    all that we do, against camelot's tables alone
    python benchmarks/pdf.py memory FILE…   joins the files into one PDF, and reads that

The comparison leaves out the time to import camelot, on both sides.
"""

import argparse
import io
import resource
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from pypdfium2 import PdfDocument

from hub.catalog.triples.structure import describe_structure
from hub.catalog.triples.tables import describe_tables
from ingest.content import Content
from ingest.readers.pdf.reader import read_pdf

URL = "https://example.org/benchmark.pdf"


def ours(data: bytes) -> int:
    """From bytes to triples. Gives the number of tables."""
    reading = read_pdf(Content(URL, data))
    assert reading.document
    for _ in describe_structure(URL, reading.document):
        pass
    for _ in describe_tables(URL, reading.tables):
        pass
    return len(reading.tables)


def speed(files: list[bytes]) -> None:
    import camelot

    def hybrid(**options: str) -> Callable[[bytes], int]:
        return lambda data: len(camelot.read_pdf(data, pages="all", flavor="hybrid", **options))

    warnings.simplefilter("ignore")
    # Camelot needs an extra for these, even if they open without a password.
    files = [data for data in files if b"/Encrypt" not in data]
    pages = sum(len(PdfDocument(data)) for data in files)
    readers = {
        "metahub": ours,
        "camelot hybrid": hybrid(),
        "  with engine=vector": hybrid(engine="vector"),
    }
    print(f"{pages} pages")
    for name, read in readers.items():
        start = time.process_time()
        tables = sum(map(read, files))
        milliseconds = 1000 * (time.process_time() - start) / pages
        print(f"{name:22} {milliseconds:7.1f} ms of CPU a page {tables:5} tables")


def peak(data: bytes) -> str:
    start = time.process_time()
    tables = ours(data)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return f"{tables} tables, {time.process_time() - start:.1f} s of CPU, {megabytes} MB at most"


def memory(files: list[bytes]) -> None:
    joined, out = PdfDocument.new(), io.BytesIO()
    for data in files:
        joined.import_pages(PdfDocument(data))
    joined.save(out)
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        print(f"{len(joined)} pages: {process.submit(peak, out.getvalue()).result()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["speed", "memory"])
    parser.add_argument("files", nargs="+", type=Path)
    arguments = parser.parse_args()
    measure = speed if arguments.measure == "speed" else memory
    measure([Content(URL, path).data for path in arguments.files])


if __name__ == "__main__":
    main()
