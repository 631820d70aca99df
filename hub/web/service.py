"""What the routes share: the settings, and the parts that outlive a request."""

import logging
from dataclasses import dataclass, field
from typing import cast

from flask import current_app, request

from hub.sparql.engine import Engine, Limits
from hub.sparql.library import Library
from hub.store.folder import HubFolder
from hub.store.turns import Access
from hub.web.cache import ResponseCache
from hub.web.metrics import Metrics
from hub.web.self_description import Statistics
from hub.workers.pool import Pool
from hub.writer import Writer

_LOG = logging.getLogger("metahub")


@dataclass(frozen=True)
class Settings:
    limits: Limits = field(default_factory=Limits)
    host: str = "127.0.0.1"
    public_url: str | None = None
    """Without a final slash."""
    cors: tuple[str, ...] = ()
    token: str = field(default="", repr=False)
    max_query: float = 2
    """In MB."""
    max_upload: float = 128
    """In MB."""
    write_wait: float = 10
    """Seconds for which a write waits for another writer."""
    access_log: bool = True
    hides_paths: bool = False
    """Whether to answer nothing while the hub has `file:` sources."""
    serves_files: bool = False


class Service:
    def __init__(self, folder: HubFolder, settings: Settings) -> None:
        self.folder = folder
        self.settings = settings
        self.engine = Engine(folder, settings.limits, hides_paths=settings.hides_paths)
        self.uploads = Pool(1, settings.limits.max_memory)
        self.library = Library(folder)
        self.cache = ResponseCache()
        self.statistics = Statistics(self.engine)
        self.metrics = Metrics(self.engine)

    def writer(self) -> Writer:
        return Writer(self.folder, self.settings.write_wait, Access.BRIEF, _LOG.warning)

    def close(self) -> None:
        self.engine.close()
        self.uploads.close()


def service() -> Service:
    return cast(Service, current_app.extensions["metahub"])


def root_url() -> str:
    """The hub's own URL as this client knows it, without a final slash."""
    return service().settings.public_url or request.root_url.rstrip("/")
