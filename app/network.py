"""Finding the address at which other devices can reach this machine."""

import socket
from contextlib import suppress
from ipaddress import ip_address

import ifaddr


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, bar loopback. The first is the likeliest to reach a phone."""
    assigned = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    found = [ip_address(ip) for ip in assigned if isinstance(ip, str)]  # IPv6 comes as a tuple
    routed = _address_of_default_route()
    found.sort(key=lambda ip: (str(ip) != routed, ip.is_link_local, not ip.is_private))
    return [str(ip) for ip in found if not ip.is_loopback]


def is_own_machine(host: str) -> bool:
    """Whether this is a name like `localhost`, which is useless in a link for another device."""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _address_of_default_route() -> str | None:
    # Connecting a UDP socket sends nothing: it only asks the system which address it would use.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("198.51.100.1", 9))  # reserved for examples, so it is on nobody's LAN
        return str(probe.getsockname()[0])
    return None
