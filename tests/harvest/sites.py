"""Small web sites on loopback, and harvests of them into a real hub."""

import hashlib
import mimetypes
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from hub.harvesting.run import run_harvest
from hub.writer import Writer
from ingest.harvest.network import Network
from ingest.harvest.scope import Limits, Options
from ingest.harvest.seeds import Seed


@dataclass
class Reply:
    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    path: str
    headers: dict
    time: float
    status: int = 0


def redirect(location, status=301):
    return Reply(status=status, headers={"Location": location})


def page(title, *links, head=""):
    anchors = "".join(f'<a href="{link}">more</a> ' for link in links)
    return f"<!doctype html><title>{title}</title>{head}<h1>{title}</h1><p>{anchors}"


def turtle(title, subject=""):
    return f'<{subject}> <http://purl.org/dc/terms/title> "{title}" .'


class Site(ThreadingHTTPServer):
    """`routes` maps a path, or "*", to a body, a Reply, or a function from a Request to either."""

    def __init__(self, routes):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.routes, self.log = routes, []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def paths(self):
        return [request.path for request in self.log]

    def answer(self, request):
        route = self.routes.get(request.path, self.routes.get("*", Reply(status=404)))
        reply = route(request) if callable(route) else route
        return reply if isinstance(reply, Reply) else Reply(reply)

    def stop(self):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """The crawler may hang up at any time."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        request = Request(self.path, self.headers, time.monotonic())
        self.server.log.append(request)
        reply = self.server.answer(request)
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        is_html = body.startswith(b"<!doctype")
        headers = {
            "Content-Type": "text/html" if is_html else mimetypes.guess_type(self.path)[0],
            "ETag": f'"{hashlib.sha1(body).hexdigest()}"',
            **reply.headers,
        }
        is_same = any(
            headers.get(ours) and headers[ours] == self.headers[theirs]
            for ours, theirs in [("ETag", "If-None-Match"), ("Last-Modified", "If-Modified-Since")]
        )
        request.status, body = (
            (304, b"") if is_same and reply.status == 200 else (reply.status, body)
        )
        self.send_response(request.status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        """Requests are in the site's log."""


@dataclass
class Harvest:
    tally: object
    visits: list
    site: str

    def _path(self, lead):
        return lead.url.removeprefix(self.site)

    @property
    def files(self):
        """The way in which each RDF file or feed was found, by its path."""
        return {self._path(lead): lead.way for lead, v in self.visits if v.outcome.name == "DATA"}

    @property
    def pages(self):
        return [self._path(lead) for lead, visit in self.visits if visit.outcome.name == "PAGE"]

    @property
    def causes(self):
        return {self._path(lead): visit.cause for lead, visit in self.visits if visit.cause}


def harvest(hub, pool, site, *paths, network=None, limits=None, **options):
    urls = [path if "://" in path else site + path for path in paths or ["/"]]
    seeds, visits = [Seed.parse(url) for url in urls], []
    with Writer(hub.folder) as writer:
        tally = run_harvest(
            hub.path,
            writer,
            pool,
            network or Network(seeds, limits or Limits()),
            [seed.url for seed in seeds],
            Options(**{"delay": 0, **options}),
            lambda *visit: visits.append(visit),
        )
    return Harvest(tally, visits, site)
