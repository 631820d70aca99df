"""The harvester on the public web corpus: embedded metadata beside extruct, and concurrency.

python benchmarks/harvest.py embedded|latency|again [../shared]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from ingest.content import Content
from ingest.decoding import decode
from ingest.readers.rdf.embedded import read_embedded

METAHUB = Path(sys.executable).with_name("metahub")
RECORDS = "CONSTRUCT { ?doc ?p ?o } { ?doc a mh:Document ; ?p ?o }"


def embedded(shared: Path) -> None:
    """Both start from bytes, and decode them in the same way."""
    import extruct

    corpus = shared / "corpus/web"
    pages = [
        (f"http://{path.relative_to(corpus)}", path.read_bytes())
        for path in sorted(corpus.rglob("*.htm*"))
    ]

    def ours(url: str, body: bytes) -> None:
        read_embedded(LexborHTMLParser(Content(url, body).text), url, url)

    def theirs(url: str, body: bytes) -> None:
        syntaxes = ["json-ld", "microdata", "rdfa", "opengraph", "dublincore"]
        extruct.extract((decode(body) or "").encode(), url, syntaxes=syntaxes, errors="ignore")

    def rate(read: Callable[[str, bytes], None]) -> float:
        start = time.process_time()
        for page in pages:
            read(*page)
        return len(pages) / (time.process_time() - start)

    fast, slow = (max(rate(read) for _ in range(3)) for read in (ours, theirs))
    print(f"{len(pages)} pages. Pages a CPU-second, best of 3:")
    print(f"metahub {fast:.0f}, extruct {slow:.0f}: {fast / slow:.1f} times")


def latency(shared: Path) -> None:
    """The slowest site is the one that got the most requests."""
    seeds = (shared / "corpus/web/seeds.txt").read_text().split()
    with _replay(shared, 50) as (metahub, log):
        together, cpu = _timed(lambda: metahub("all", "harvest", "--delay", "0", *seeds))
        host, count = Counter(request["host"] for request in log()).most_common(1)[0]
        seed = next(seed for seed in seeds if f"//{host}/" in seed)
        alone, _ = _timed(lambda: metahub("one", "harvest", "--delay", "0", seed))
    print(f"{len(seeds)} sites: {together:.1f} s, with {cpu:.1f} s of CPU")
    print(f"the slowest alone ({count} requests): {alone:.1f} s; ratio {together / alone:.2f}")


def again(shared: Path) -> None:
    harvest = "hub", "harvest", "--delay", "0", "--seeds", str(shared / "corpus/web/seeds.txt")
    with _replay(shared, 0) as (metahub, log):
        records, requests = [], []
        for _ in range(2):
            metahub(*harvest)
            records.append(sorted(metahub("hub", "query", RECORDS).splitlines()))
            requests.append(log())
    second = Counter(
        (request["status"], "robots.txt" if request["path"] == "/robots.txt" else request["kind"])
        for request in requests[1][len(requests[0]) :]
    )
    print(f"second harvest, by status and kind of answer: {dict(second)}")
    print(f"records: {len(records[0]):,} lines; the same afterwards: {records[0] == records[1]}")


@contextmanager
def _replay(
    shared: Path, milliseconds: int
) -> Iterator[tuple[Callable[..., str], Callable[[], list[dict[str, object]]]]]:
    """Gives a function that runs a command on a named hub, and one that reads the request log."""
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "requests.jsonl")
        options = ["--latency-ms", str(milliseconds), "--log", log]
        replay = [sys.executable, shared / "replay.py", shared / "corpus/web", *options]
        with subprocess.Popen(replay, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            proxy = f"http://127.0.0.1:{int(server.stdout.readline())}"
            environment = os.environ | {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": ""}

            def metahub(hub: str, *arguments: str) -> str:
                command = [METAHUB, *arguments, "--hub", Path(scratch, hub)]
                return subprocess.check_output(
                    command, env=environment, stderr=subprocess.DEVNULL, text=True
                )

            try:
                yield metahub, lambda: [json.loads(line) for line in log.read_text().splitlines()]
            finally:
                server.terminate()


def _timed(run: Callable[[], object]) -> tuple[float, float]:
    before = os.times()
    run()
    after = os.times()
    cpu = sum(after[2:4]) - sum(before[2:4])
    return after.elapsed - before.elapsed, cpu


if __name__ == "__main__":
    benchmark = {"embedded": embedded, "latency": latency, "again": again}[sys.argv[1]]
    benchmark(Path(sys.argv[2] if len(sys.argv) > 2 else "../shared"))
