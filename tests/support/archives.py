"""Small WARC records."""

SITE = "http://site.example"


def record(type, uri, block, content_type="application/http; msgtype=response", **fields):
    """Write Payload_Digest for WARC-Payload-Digest."""
    head = f"WARC/1.0\r\nWARC-Type: {type}\r\nWARC-Target-URI: {uri}\r\n"
    head += "".join(f"WARC-{name.replace('_', '-')}: {value}\r\n" for name, value in fields.items())
    head += f"Content-Type: {content_type}\r\nContent-Length: {len(block)}\r\n\r\n"
    return head.encode() + block + b"\r\n\r\n"


def response(path, body, status="200 OK", headers="", type="response", **fields):
    body = body.encode() if isinstance(body, str) else body
    block = f"HTTP/1.1 {status}\r\n{headers}\r\n".encode() + body
    return record(type, f"<{path if '://' in path else SITE + path}>", block, **fields)
