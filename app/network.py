"""Finding the address at which other devices can reach this machine."""

import socket
from contextlib import suppress
from ipaddress import ip_address

import ifaddr


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses other than loopback, the likeliest first."""
    assigned = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    found = [ip_address(ip) for ip in assigned if isinstance(ip, str)]
    routed = _address_of_default_route()
    found.sort(key=lambda ip: (str(ip) != routed, ip.is_link_local, not ip.is_private))
    return [str(ip) for ip in found if not ip.is_loopback]


def is_own_machine(host: str) -> bool:
    """Whether this name or address means, on any device, that same device."""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _address_of_default_route() -> str | None:
    # Connecting a UDP socket sends nothing: it only asks the system which address it would use.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("198.51.100.1", 9))  # reserved for documentation, so never a neighbour
        return str(probe.getsockname()[0])
    return None
