"""Reading what a request sends, within the limits."""

from flask import request
from werkzeug.exceptions import RequestEntityTooLarge


def limit_body(megabytes: float, option: str) -> None:
    most = int(megabytes * 2**20)
    if max(request.content_length or 0, len(request.query_string)) > most:
        raise RequestEntityTooLarge(f"the request is over the limit of {megabytes:g} MB ({option})")
    request.max_content_length = request.max_form_memory_size = most
