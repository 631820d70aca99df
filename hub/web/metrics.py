"""What the service counts, for Prometheus."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from hub.sparql.engine import Engine
from hub.store.generations import current


class Metrics:
    def __init__(self, engine: Engine) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = Counter(
            "metahub_requests", "Requests answered.", ["route", "status"], registry=registry
        )
        self.seconds = Histogram(
            "metahub_request_seconds", "Time to answer.", ["route"], registry=registry
        )
        self.refusals = Counter(
            "metahub_refusals", "Requests stopped by a limit.", ["limit"], registry=registry
        )
        busy = Gauge("metahub_busy_workers", "Workers that are running a query.", registry=registry)
        busy.set_function(lambda: engine.pool.busy)
        generation = Gauge("metahub_generation", "The current generation.", registry=registry)
        generation.set_function(lambda: current(engine.folder).number)
