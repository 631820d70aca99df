"""Which hosts are on the public internet."""

import asyncio
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

# IPv6 prefixes whose last 32 bits are the IPv4 address that is really reached.
_CARRIERS = (ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"), ip_network("::/96"))
_LOCAL_DOMAINS = (".localhost", ".localdomain", ".local", ".internal", ".home.arpa")


def is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def is_public(host: str) -> bool:
    """Of an address, or of a name as far as its spelling tells."""
    if not is_address(host):
        name = host.rstrip(".")
        return "." in name and not name.endswith(_LOCAL_DOMAINS)
    address = ip_address(host)
    if isinstance(address, IPv6Address):
        if address.is_site_local:
            return False
        if any(address in carrier for carrier in _CARRIERS):
            address = IPv4Address(address.packed[-4:])
        elif address.sixtofour:
            address = address.sixtofour
    return address.is_global and not address.is_multicast and not address.is_reserved


async def look_up(name: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(name, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(address[0]) for *_, address in found))
