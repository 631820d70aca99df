"""Becoming the writer, from the command line."""

import gc

from hub.api.opening import become_writer
from hub.cli.terminal import report
from hub.store.folder import HubFolder
from hub.writer import Writer


def wait_for_writer(folder: HubFolder) -> Writer:
    collect_garbage_rarely()
    return become_writer(folder, report)


def collect_garbage_rarely() -> None:
    """Records are many small objects, with few cycles. The API leaves its caller's process be."""
    gc.set_threshold(50_000)
