"""Who may do what: the Host check, CORS, the write token, and headers for browsers."""

import hmac
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import unquote_to_bytes, urlsplit

from flask import Blueprint, Response, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import BadRequest, Forbidden, Unauthorized

from hub.web.bodies import utf8
from hub.web.service import service

guards = Blueprint("guards", __name__)

_FOR_BROWSERS = {
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


@lru_cache(maxsize=64)
def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def require_token(offered: str | None = None) -> None:
    """The token is the one offered, or else the request's bearer token."""
    token = service().settings.token
    if not token:
        raise Forbidden("writes are off: start the server with METAHUB_TOKEN set")
    if offered is None:
        scheme, _, credentials = request.headers.get("Authorization", "").partition(" ")
        offered = credentials.strip() if scheme.lower() == "bearer" else ""
    if not hmac.compare_digest(offered.encode(), token.encode()):
        raise Unauthorized(
            "writes need the hub's token, as `Authorization: Bearer …`",
            www_authenticate=WWWAuthenticate("bearer"),
        )


@guards.before_app_request
def _refuse_foreign_hosts() -> None:
    """A page on any site could otherwise reach a loopback server, by pointing its name there."""
    settings = service().settings
    if not request.host:
        raise BadRequest("the Host header is not valid")
    if is_loopback(settings.host) or settings.public_url:
        name = _host_name(f"//{request.host}")
        if not is_loopback(name) and name != _host_name(settings.public_url or "//localhost"):
            raise Forbidden("this Host is not served; behind a proxy, start with --public-url")


@guards.before_app_request
def _refuse_other_encodings() -> None:
    utf8(unquote_to_bytes(utf8(request.query_string)))


@lru_cache(maxsize=64)
def _host_name(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


@guards.after_app_request
def _add_headers(response: Response) -> Response:
    for name, value in _FOR_BROWSERS.items():
        response.headers.setdefault(name, value)
    if allowed := service().settings.cors:
        response.vary.add("Origin")
        origin = "*" if "*" in allowed else request.headers.get("Origin", "")
        if origin in allowed:
            response.headers["Access-Control-Allow-Origin"] = origin
            response.headers["Access-Control-Expose-Headers"] = "ETag, Location, Retry-After"
            if request.method == "OPTIONS":
                response.headers["Access-Control-Allow-Methods"] = "GET, POST, PUT, DELETE"
                response.headers["Access-Control-Allow-Headers"] = (
                    "Accept, Authorization, Content-Type, If-None-Match"
                )
    return response
