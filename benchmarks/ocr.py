"""The CPU time and memory of OCR, page by page, on one thread.

python benchmarks/ocr.py FILE…          images and PDFs
python benchmarks/ocr.py --peer FILE…   beside RapidOCR's own pipeline, on the same networks
"""

import argparse
import resource
import time
from pathlib import Path
from statistics import median

from ingest.content import Content
from ingest.readers.formats import read
from ingest.readers.ocr.scan import Scan, transcribe_page, transcribed_by
from ingest.readers.ocr.transcript import Transcript

TARGET_SECONDS = 5


def peer_seconds(scan: Scan, page: int) -> float:
    from rapidocr import RapidOCR

    threads = {f"EngineConfig.onnxruntime.{kind}_op_num_threads": 1 for kind in ("intra", "inter")}
    engine = RapidOCR(params={**threads, "Global.log_level": "error"})
    began = time.process_time()
    engine(scan.render(scan.data, page))
    return time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", action="store_true")
    parser.add_argument("files", nargs="+", type=Path)
    options = parser.parse_args()
    times: list[float] = []

    def timed(scan: Scan, page: int) -> Transcript:
        began = time.process_time()
        transcript = transcribe_page(scan.render, scan.data, page)
        times.append(time.process_time() - began)
        letters = sum(len(line.text) for line in transcript.lines)
        peer = f"; RapidOCR {peer_seconds(scan, page):.1f} s" if options.peer else ""
        print(f"  page {page}: {letters:,} letters, {times[-1]:.1f} s{peer}", flush=True)
        return transcript

    for path in options.files:
        print(path.name)
        began = time.process_time()
        with transcribed_by(timed):
            if not list(read(Content(path.resolve().as_uri(), path))):
                print(f"  no page: {time.process_time() - began:.3f} s")
    if times:
        print(f"median: {median(times):.1f} s a page (target: {TARGET_SECONDS})")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB")


if __name__ == "__main__":
    main()
