"""Refusing requests whose Host header is not in PARLOUR_TRUSTED_HOSTS.

Flask's own TRUSTED_HOSTS will not do: it cannot match an IPv6 address, or a name sent with capital
letters.
"""

import logging
import re
from collections.abc import Iterable
from ipaddress import IPv6Address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.exceptions import BadRequest

_log = logging.getLogger(__name__)

_HOST_AND_PORT = re.compile(r"(?:(?P<name>[\w.-]+)|\[(?P<ipv6>[\w:.]+)\])(?::\d+)?", re.ASCII)


class TrustedHosts:
    """WSGI middleware that answers 400 unless the request's host is listed, on whatever port.

    An entry with a leading dot, such as `.example.org`, covers that name and its subdomains.
    """

    def __init__(self, app: WSGIApplication, listed: Iterable[str]) -> None:
        self._app = app
        self._names: set[str] = set()
        self._suffixes: tuple[str, ...] = ()
        for entry in listed:
            try:
                name = _plain_name(_as_a_browser_sends(entry.removeprefix(".")))
            except ValueError:
                _log.warning("Ignoring %r in PARLOUR_TRUSTED_HOSTS: it is not a host name.", entry)
                continue
            self._names.add(name)
            if entry.startswith("."):
                self._suffixes += (f".{name}",)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Pass the request on, or refuse it."""
        host = environ.get("HTTP_HOST") or environ["SERVER_NAME"]  # HTTP/1.0 needs no Host header
        if self._is_listed(host):
            return self._app(environ, start_response)
        _log.warning("Refused a host that is not trusted: %.300r", host)
        return BadRequest("This server does not answer to that name.")(environ, start_response)

    def _is_listed(self, host: str) -> bool:
        try:
            name = _plain_name(host)
        except ValueError:
            return False
        return name in self._names or name.endswith(self._suffixes)


def _as_a_browser_sends(entry: str) -> str:
    is_bare_ipv6 = entry.count(":") > 1 and not entry.startswith("[")
    if is_bare_ipv6:
        return f"[{entry}]"
    name, colon, port = entry.partition(":")
    return name.encode("idna").decode() + colon + port


def _plain_name(host: str) -> str:
    """One spelling for all the ways to write a host, without its port. Raises `ValueError`."""
    parts = _HOST_AND_PORT.fullmatch(host)
    if not parts:
        raise ValueError("not a host name")
    if parts["ipv6"]:
        return IPv6Address(parts["ipv6"]).compressed
    return parts["name"].lower().removesuffix(".")
