"""Answers as HTTP responses: tagged by generation, cached and compressed."""

import gzip
import re
from collections.abc import Callable
from hashlib import blake2b
from importlib.metadata import version

from flask import Response, request

from hub.sparql.answers import Answer
from hub.sparql.evaluate import Query
from hub.store.generations import current
from hub.web.cache import Reply
from hub.web.service import service

_VERSION = version("metahub")
_GZIP_FROM = 1024
_NEVER_THE_SAME = re.compile(r"(?:NOW|RAND|UUID)\s*[(#]", re.IGNORECASE)


def reply_to_query(query: Query) -> Response:
    if _NEVER_THE_SAME.search(query.sparql):
        response = _response(_reply(service().engine.query(query), _takes_gzip()))
        response.headers["Cache-Control"] = "no-store"
        return response
    return reply(query, lambda: service().engine.query(query))


def reply(question: object, answer: Callable[[], Answer]) -> Response:
    """`question` is all that the answer depends on besides the generation, and has a full repr."""
    hub, takes_gzip = service(), _takes_gzip()
    asked = blake2b(ascii((question, takes_gzip, _VERSION)).encode(), digest_size=16).hexdigest()
    etag = f"{current(hub.folder).name}-{asked}"
    if request.method != "POST" and etag in request.headers.get("If-None-Match", ""):
        response = Response(status=304, headers={"Vary": "Accept, Accept-Encoding"})
    else:
        if not (found := hub.cache.get(etag)):
            hub.cache.put(etag, found := _reply(answer(), takes_gzip))
        response = _response(found)
    response.headers["ETag"] = f'"{etag}"'
    response.headers["Cache-Control"] = "no-cache"
    return response


def _takes_gzip() -> bool:
    return "gzip" in request.headers.get("Accept-Encoding", "") and bool(
        request.accept_encodings["gzip"]
    )


def _reply(answer: Answer, takes_gzip: bool) -> Reply:
    gzipped = takes_gzip and len(answer.body) >= _GZIP_FROM
    body = gzip.compress(answer.body, compresslevel=1, mtime=0) if gzipped else answer.body
    return Reply(body, answer.media_type, gzipped)


def _response(reply: Reply) -> Response:
    headers = {"Vary": "Accept, Accept-Encoding"}
    if reply.gzipped:
        headers["Content-Encoding"] = "gzip"
    return Response(reply.body, headers=headers, content_type=reply.content_type)
