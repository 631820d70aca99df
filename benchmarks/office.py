"""The CPU time of the office readers, beside markitdown's, on the formats that both read.

    python benchmarks/office.py ../shared/corpus/office/files [PYTHON]

PYTHON is an interpreter that has markitdown[docx,pptx,xls,xlsx], if this one has not.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

_FORMATS = ("docx", "pptx", "xlsx", "xls", "csv")


def metahub() -> Callable[[Path], object]:
    from ingest.content import Content
    from ingest.readers.formats import read

    return lambda path: list(read(Content(path.as_uri(), path)))


def markitdown() -> Callable[[Path], object]:
    from markitdown import MarkItDown

    return MarkItDown().convert


def seconds(read: Callable[[Path], object], folder: Path) -> dict[str, float]:
    """For each format, after one file has paid for the imports."""
    times = {}
    for format in _FORMATS:
        files = sorted(folder.resolve().glob(f"*.{format}"))
        read(files[0])
        start = time.process_time()
        for file in files:
            read(file)
        times[format] = time.process_time() - start
    return times | {"all": sum(times.values())}


def main(folder: str, python: str = sys.executable) -> None:
    if python == "--as-peer":
        print(json.dumps(seconds(markitdown(), Path(folder))))
        return
    ours = seconds(metahub(), Path(folder))
    theirs = json.loads(subprocess.check_output([python, __file__, folder, "--as-peer"]))
    print("format  metahub  markitdown  share")
    for format, time_taken in ours.items():
        peer = theirs[format]
        print(f"{format:6} {time_taken:8.2f} {peer:11.2f} {time_taken / peer:6.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
