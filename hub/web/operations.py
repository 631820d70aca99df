"""For operators: /health, /metrics and the access log."""

import logging
import time
from urllib.parse import quote

from flask import Blueprint, Response, g, jsonify, request
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from werkzeug.exceptions import ServiceUnavailable

from hub.errors import HubError
from hub.store.folder import HubFolder
from hub.store.generations import current
from hub.store.publicity import refuse_paths
from hub.web.service import service

routes = Blueprint("operations", __name__)
access_log = logging.getLogger("metahub.access")


@routes.get("/health")
def health() -> Response:
    """It needs no worker, so a busy hub is still a healthy one."""
    try:
        folder = HubFolder.open(service().folder.path)
    except (HubError, OSError):
        raise ServiceUnavailable("the hub's folder is gone or cannot be read") from None
    generation = current(folder)
    if service().settings.hides_paths:
        refuse_paths(generation)
    return jsonify(status="ok", generation=generation.number)


@routes.get("/metrics")
def metrics() -> Response:
    body = generate_latest(service().metrics.registry)
    return Response(body, content_type=CONTENT_TYPE_PLAIN_0_0_4)


@routes.before_app_request
def _start_clock() -> None:
    g.started = time.perf_counter()


@routes.after_app_request
def _record(response: Response) -> Response:
    hub, seconds = service(), time.perf_counter() - g.started
    route = request.url_rule.rule if request.url_rule else "other"
    hub.metrics.requests.labels(route, response.status_code).inc()
    hub.metrics.seconds.labels(route).observe(seconds)
    if hub.settings.access_log:
        # No query string and no headers: they hold what people ask, and the token.
        access_log.info(
            "%s %s %s %d %d %.1fms",
            *(request.remote_addr, request.method, quote(request.path), response.status_code),
            *(response.content_length or 0, seconds * 1000),
        )
    return response
