"""The API's `Hub`, as the commands use it."""

from pathlib import Path
from typing import Any

from hub.api.hub import Hub
from hub.cli.terminal import report
from hub.sparql.engine import as_option


class TerminalHub(Hub):
    """Its notices go to standard error, and its messages name options."""

    _spell = staticmethod(as_option)

    def __init__(self, path: Path, **limits: Any) -> None:
        super().__init__(path, on_notice=report, **limits)
