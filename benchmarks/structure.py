"""The speed of the structure readers in CPU time, beside trafilatura's, and how it scales.

python benchmarks/structure.py ../shared/corpus/structure
"""

import multiprocessing
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import trafilatura

from ingest.decoding import decode
from ingest.readers.html.document import read_html
from ingest.readers.html.head import read_head
from ingest.readers.html.parse import parse_html
from ingest.readers.mail.body import read_body
from ingest.readers.mail.rows import rows_of
from ingest.readers.rdf.embedded import read_embedded
from ingest.readers.text.document import read_text

Reader = Callable[[bytes], object]

_SECTION = "{0}. Heading\n\nSome words stand here, and fill a line up to its margin,\nand end.\n\n"


def text(data: bytes) -> object:
    return read_text(decode(data) or "")


def html(data: bytes) -> object:
    tree, url = parse_html(decode(data) or ""), "file:///page.html"
    declarations, _ = read_embedded(tree, url, url)
    return read_html(tree, read_head(tree, url, None, declarations))


def mail(data: bytes) -> object:
    return read_body(rows_of(data.decode()))


def peer(data: bytes) -> object:
    return trafilatura.bare_extraction(data, with_metadata=True, include_formatting=True)


GROWING: dict[str, tuple[Reader, Callable[[int], str]]] = {
    "text, sections": (text, lambda n: "".join(_SECTION.format(i % 999) for i in range(n))),
    "text, one line": (text, lambda n: "1. word 語、" * 50 * n),
    "text, one list": (text, lambda n: "".join(f"{' ' * (i % 50)}- item {i}\n" for i in range(n))),
    "html, sections": (html, lambda n: "<p><b>Heading</b><p>Some words stand here." * n),
    "html, one line": (html, lambda n: "<a href=x>word</a> <b>語</b> " * n),
    "html, nested spans": (html, lambda n: "<span>word " * n),
    "html, nested tables": (html, lambda n: "<table><tr><td>word" * n),
    "html, nested divs": (html, lambda n: "<div>word " * n),
    "html, nested lists": (html, lambda n: "<ul><li>word " * n),
    "mail, replies": (mail, lambda n: "Ann wrote:\n> Some words stand here.\nYes.\n\n" * n),
}


def seconds(reader: Reader, inputs: Sequence[bytes]) -> float:
    """The best of three, each in a forked process, so that no run finds another's caches."""
    reader(inputs[0][:100_000])  # start-up is not counted
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        return min(pool.apply(_timed, (reader, inputs)) for _ in range(3))


def _timed(reader: Reader, inputs: Sequence[bytes]) -> float:
    start = time.process_time()
    for data in inputs:
        reader(data)
    return time.process_time() - start


def speed(name: str, reader: Reader, inputs: Sequence[bytes]) -> float:
    rate = sum(map(len, inputs)) / 1e6 / seconds(reader, inputs)
    print(f"{name:32}{rate:6.1f} MB a CPU-second")
    return rate


def with_more_cues(texts: Sequence[bytes]) -> None:
    lists = Path(__file__).parent.parent.glob("ingest/values/cues/*.txt")
    count = 9 * sum(len(path.read_text().splitlines()) for path in lists)
    chance = random.Random(0)
    letters = ("abcdefghijklmnopqrstuvwxyz", [chr(code) for code in range(0x4E00, 0x9000)])
    words = ("".join(chance.choices(letters[i % 2], k=7 - 4 * (i % 2))) for i in range(count))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "surname.txt").write_text("\n".join(words))
        os.environ["METAHUB_CUES"] = folder
        speed("text, with ten times the cues", text, texts)
        del os.environ["METAHUB_CUES"]


def main(corpus: Path) -> None:
    texts = [path.read_bytes() for path in sorted(corpus.glob("*.txt"))]
    pages = [path.read_bytes() for path in sorted(corpus.glob("*.html"))]
    speed("text", text, texts)
    with_more_cues(texts)
    ratio = speed("html", html, pages) / speed("html, trafilatura", peer, pages)
    print(f"{'html, against trafilatura':32}{ratio:6.1f} times as fast")
    for name, (reader, make) in GROWING.items():
        small, large = (seconds(reader, [make(n).encode()]) for n in (2_000, 20_000))
        print(
            f"{name:32}{large / small:6.1f} times as long for ten times the input ({large:.2f} s)"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
