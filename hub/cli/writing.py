"""Becoming the writer, from the command line."""

import gc
from pathlib import Path

from hub.api.opening import become_writer, open_folder
from hub.cli.terminal import report
from hub.writer import Writer


def wait_for_writer(hub: Path, *, create: bool = False) -> Writer:
    collect_garbage_rarely()
    return become_writer(open_folder(hub, report, create=create), report)


def collect_garbage_rarely() -> None:
    """Records are many small objects, with few cycles. The API leaves its caller's process be."""
    gc.set_threshold(50_000)
