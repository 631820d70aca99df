"""What OCR has read, kept in the hub's folder for as long as a source has the scan.

ocr/<hash of the scanned file>/<engine's version>-<page>.json
"""

import json
import os
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pyoxigraph import Literal, Store

from hub.versions import ocr_version
from hub.vocabulary import MH
from ingest.readers.ocr.transcript import TextLine, Transcript

_WAS_HELD = "held"
_SECONDS_UNCLAIMED = 7 * 24 * 3600
"""How long a scan that never had a source is kept: its run may be under way, or be taken up."""


@dataclass(frozen=True)
class Transcripts:
    folder: Path

    def get(self, digest: str, page: int) -> Transcript | None:
        try:
            width, height, lines = json.loads(self._path(digest, page).read_bytes())
        except (FileNotFoundError, ValueError):  # a power cut may leave half a file
            return None
        return Transcript(width, height, tuple(TextLine(*line) for line in lines))

    def put(self, digest: str, page: int, transcript: Transcript) -> None:
        path = self._path(digest, page)
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(f".{os.getpid()}")
        unfinished.write_text(json.dumps(transcript, ensure_ascii=False), "utf-8")
        unfinished.replace(path)
        for outdated in path.parent.glob(f"*-{page}.json"):
            if outdated != path:
                outdated.unlink(missing_ok=True)

    def keep_only_those_in(self, store: Store) -> None:
        for scan in self.folder.glob("*/"):
            is_held = any(
                True for _ in store.quads_for_pattern(None, MH.scanHash, Literal(scan.name))
            )
            with suppress(FileNotFoundError):  # another writer is at it too
                age = time.time() - scan.stat().st_mtime
                if is_held:
                    (scan / _WAS_HELD).touch()
                elif (scan / _WAS_HELD).exists() or age > _SECONDS_UNCLAIMED:
                    shutil.rmtree(scan)

    def _path(self, digest: str, page: int) -> Path:
        return self.folder / digest / f"{ocr_version()}-{page}.json"
