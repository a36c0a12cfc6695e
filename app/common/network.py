"""Letting other devices reach this machine, and finding the address at which they can."""

import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

import ifaddr


class Door:
    """Whether `parlour serve` listens to other devices. Once open, it stays open.

    `start_listening` makes it do so, or raises `OSError`.
    """

    def __init__(self, start_listening: Callable[[], None], is_open: bool = False) -> None:
        self._start_listening = start_listening
        self._lock = threading.Lock()
        self.is_open = is_open
        self.opened_at: float | None = None
        """When a press opened it, if one did."""
        self.has_had_visitor = False
        self.shut_at = 0.0
        """When the server started. Guests from before then cannot get back in by themselves."""
        self.had_guests = False
        """Whether there were any in the days before that."""

    def open(self, now: float) -> None:
        """Let other devices in. A second press does nothing."""
        with self._lock:
            if not self.is_open:
                self._start_listening()
                self.is_open, self.opened_at = True, now


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, bar loopback. The first is the likeliest to reach a phone."""
    assigned = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    found = [ip_address(ip) for ip in assigned if isinstance(ip, str)]  # IPv6 comes as a tuple
    routed = _address_of_default_route()
    found.sort(key=lambda ip: (str(ip) != routed, ip.is_link_local, not ip.is_private))
    return [str(ip) for ip in found if not ip.is_loopback]


def is_loopback(host: str) -> bool:
    """Whether this name or address can only ever mean the machine that uses it."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_own_machine(host: str) -> bool:
    """Whether this is a name like `localhost`, which is useless in a link for another device."""
    return is_loopback(host) or host.endswith(".localhost") or host in ("0.0.0.0", "::")


def _address_of_default_route() -> str | None:
    # Connecting a UDP socket sends nothing: it only asks the system which address it would use.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("198.51.100.1", 9))  # reserved for examples, so it is on nobody's LAN
        return str(probe.getsockname()[0])
    return None
