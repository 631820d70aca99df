"""Media types, as servers and archives state them."""

from w3lib.encoding import http_content_type_encoding

NEVER_READ = ("image/", "audio/", "video/", "font/", "text/css", "text/javascript")


def media_type(header: str) -> str:
    return header.partition(";")[0].strip().lower()


def charset(header: str) -> str:
    return http_content_type_encoding(header) or ""
