"""The ways of logging in that a server offers, in any order, in one header or several."""

import re

import httpx

_HEADER = "WWW-Authenticate"
_ITEM = re.compile(r'(?:"(?:[^"\\]|\\.)*+"|[^,])++')
_PARAMETER = re.compile(r"[^\s=]+\s*=")


def challenges(response: httpx.Response) -> list[str]:
    """Commas part both the challenges and their parameters (RFC 9110, section 11.6.1)."""
    found: list[str] = []
    for item in map(str.strip, _ITEM.findall(response.headers.get(_HEADER, ""))):
        if found and _PARAMETER.match(item):
            found[-1] += f", {item}"
        elif item:
            found.append(item)
    return found


def offers_basic(response: httpx.Response) -> bool:
    schemes = (challenge.split()[0].lower() for challenge in challenges(response))
    return response.status_code == 401 and "basic" in schemes


def part_challenges(response: httpx.Response) -> None:
    """httpx finds a Digest challenge only if it has a header to itself."""
    if found := challenges(response):
        others = [pair for pair in response.headers.raw if pair[0].lower() != b"www-authenticate"]
        parted = [(_HEADER.encode(), challenge.encode()) for challenge in found]
        response.headers = httpx.Headers(others + parted)
