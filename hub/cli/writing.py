"""Becoming the writer, from the command line."""

import gc
import math

from hub.cli.terminal import report
from hub.errors import Busy
from hub.store.folder import HubFolder
from hub.writer import Writer


def wait_for_writer(folder: HubFolder) -> Writer:
    gc.set_threshold(50_000)  # records are many small objects, with few cycles
    try:
        return Writer(folder, wait=2)
    except Busy:
        report("Another writer is at work on this hub; waiting for it to finish.")
        return Writer(folder, wait=math.inf)
