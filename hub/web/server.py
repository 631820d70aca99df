"""Running the application on waitress, which keeps slow clients from holding a thread."""

import signal
import socket
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from urllib.parse import unquote, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server

from hub.errors import HubError
from hub.web.app import create_app
from hub.web.service import Service

_SPARE_THREADS = 16
"""For what needs no worker, so that a full queue is refused at once and /health still answers."""
_CONNECTIONS = 512
_STOP_SECONDS = 5


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise HubError(
            f"cannot listen on {host} port {port}: {cause}; see --host and --port"
        ) from None


def run(service: Service, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Serve until SIGTERM or Ctrl-C; then let requests finish, and end every worker."""
    settings, gate = service.settings, _Gate(create_app(service))
    largest = max(settings.max_query, settings.max_upload if settings.token else 0)
    server = create_server(
        gate,
        sockets=[listener],
        ident="metahub",
        url_prefix=unquote(urlsplit(settings.public_url or "").path),
        threads=settings.limits.workers + settings.limits.max_queue + _SPARE_THREADS,
        connection_limit=_CONNECTIONS,
        asyncore_use_poll=True,
        channel_timeout=60,
        # Above the application's own limits, whose refusals name the option to raise.
        max_request_body_size=int((largest + 64) * 2**20),
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = _Channel
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    with closing(service):
        threading.Thread(target=server.run, daemon=True).start()
        ready()
        stop.wait()
        gate.close(_STOP_SECONDS)
    gate.close(1)  # the requests whose workers were just ended
    time.sleep(0.1)  # the last responses leave through the server's own thread


class _Channel(HTTPChannel):
    def writable(self) -> bool:
        """Waits while a thread is sending. waitress would spin, and keep the GIL from it."""
        with self.outbuf_lock:
            return super().writable()


class _Gate:
    """Counts the requests under way and, once closed, turns new ones away."""

    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._under_way: set[int] = set()
        self._closed = False

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if self._closed:
            headers = [("Content-Type", "text/plain"), ("Retry-After", "5")]
            start_response("503 Service Unavailable", headers)
            return [b"the hub is stopping\n"]
        self._under_way.add(id(environ))
        try:
            return self._application(environ, start_response)
        finally:
            self._under_way.remove(id(environ))

    def close(self, seconds: float) -> None:
        self._closed = True
        deadline = time.monotonic() + seconds
        while self._under_way and time.monotonic() < deadline:
            time.sleep(0.02)
