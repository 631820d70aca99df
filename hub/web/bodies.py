"""Reading what a request sends, within the limits."""

from flask import request
from werkzeug.exceptions import RequestEntityTooLarge

from hub.errors import BadRequest


def limit_body(megabytes: float, option: str) -> None:
    most = int(megabytes * 2**20)
    if max(request.content_length or 0, len(request.query_string)) > most:
        raise RequestEntityTooLarge(f"the request is over the limit of {megabytes:g} MB ({option})")
    request.max_content_length = request.max_form_memory_size = most


def utf8(data: bytes) -> str:
    """Strictly: a wrongly decoded word would quietly match nothing."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeError:
        raise BadRequest("the request is not in UTF-8") from None
