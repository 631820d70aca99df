"""The cost of aspects: `metahub ingest` on generated link collections, in CPU time and memory.

    python benchmarks/aspects.py [many] [popular] [--scale 0.1]

many     1,000 Markdown lists of 300 described links; about four targets in five are in one list
popular  5,000 lists of 6 links, which all have one target, each under a heading of its own

After each, one more list is added, to show what a change costs in a hub of that size.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

METAHUB = Path(sys.executable).with_name("metahub")
POPULAR = "https://everyone.example/"
SYLLABLES = [a + b for a in "bdfgklmnprstvz" for b in "aeiou"]


class Lists:
    """Each list is on a site of its own, and each of its sections is on one of 2,000 topics."""

    def __init__(self, folder: Path, scale: float) -> None:
        self.folder = folder
        self.random = random.Random(1)
        self.words = ["".join(self.random.choices(SYLLABLES, k=3)) for _ in range(20_000)]
        self.topics = [self.random.sample(self.words, 12) for _ in range(int(2000 * scale))]
        self.count = self.targets = 0
        folder.mkdir()
        self.url_map = folder.with_suffix(".tsv")
        self.url_map.write_text("file\turl\n")

    def write(self, sections: int, entries: int, first: str | None = None) -> Path:
        lines = [f"# Awesome {self.random.choice(self.words)}\n"]
        for _ in range(sections):
            topic = self.random.choice(self.topics)
            lines.append(f"\n## {' '.join(self.random.sample(topic[:4], 2)).title()}\n\n")
            for _ in range(entries):
                url, first = first or self._target(topic), None
                words = self.random.sample(topic, 3) + self.random.sample(self.words, 6)
                lines.append(f"- [{url[8:-9].title()}]({url}) - A {' '.join(words)}.\n")
        self.count += 1
        path = self.folder / f"{self.count}.md"
        path.write_text("".join(lines))
        with self.url_map.open("a") as rows:
            rows.write(f"{path.name}\thttps://list{self.count}.example/\n")
        return path

    def _target(self, topic: list[str]) -> str:
        chance = self.random.random()
        if chance < 0.55:
            self.targets += 1
            return f"https://page{self.targets}.example/"
        if chance < 0.65:  # known from another field, so that there is something to cluster
            topic = self.random.choice(self.topics)
        return f"https://{topic[0]}{int(30 * self.random.random() ** 2)}.example/"


def measure(name: str, *arguments: object) -> None:
    """Of the command and its workers together: their CPU time, and the peak of their memory."""
    pid = os.posix_spawn(METAHUB, [METAHUB, *map(str, arguments)], os.environ, setsid=True)
    peak = 0
    while not (ended := os.wait4(pid, os.WNOHANG))[0]:
        sizes = subprocess.run(["ps", "-o", "rss=", "--sid", str(pid)], capture_output=True).stdout
        peak = max(peak, sum(map(int, sizes.split())))
        time.sleep(0.5)
    _, status, usage = ended
    if status:
        sys.exit(f"{name} failed")
    seconds = usage.ru_utime + usage.ru_stime
    print(f"{name}: {seconds:.1f} s of CPU, {peak / 1024:.0f} MB", flush=True)


def run(name: str, scale: float, scratch: Path) -> None:
    lists, hub = Lists(scratch / "lists", scale), ("--hub", scratch / "hub")
    count, *shape = (1000, 20, 15) if name == "many" else (5000, 1, 6, POPULAR)
    for _ in range(int(count * scale)):
        lists.write(*shape)
    measure(name, "ingest", lists.folder, "--url-map", lists.url_map, *hub)
    print(subprocess.check_output([METAHUB, "status", "--format", "json", *hub], text=True), end="")
    measure(f"{name}, one more", "ingest", lists.write(*shape), "--url-map", lists.url_map, *hub)
    if name == "popular":
        seen = subprocess.check_output([METAHUB, "aspects", POPULAR, "--format", "json", *hub])
        print(f"the popular target has {len(json.loads(seen)['aspects'])} aspects")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", default=["many", "popular"])
    parser.add_argument("--scale", type=float, default=1)
    arguments = parser.parse_args()
    for name in arguments.names:
        with tempfile.TemporaryDirectory() as scratch:
            run(name, arguments.scale, Path(scratch))


if __name__ == "__main__":
    main()
