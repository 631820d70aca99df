"""Media types, as servers and archives state them."""

NEVER_READ = ("image/", "audio/", "video/", "font/", "text/css", "text/javascript")


def media_type(header: str) -> str:
    return header.partition(";")[0].strip().lower()
