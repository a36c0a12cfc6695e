"""Refusing requests from the internet, when PARLOUR_LAN_ONLY is set.

Docker publishes a port on every address that the machine has, and goes round its firewall to do so.
"""

from collections.abc import Iterable
from ipaddress import ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.exceptions import Forbidden

_REFUSAL = "This server answers only to its own network, because PARLOUR_LAN_ONLY is set."


class LanOnly:
    """WSGI middleware that answers 403 unless the visitor's address is a private one."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Pass the request on, or refuse it."""
        answer = self._app if _is_local(environ.get("REMOTE_ADDR", "")) else Forbidden(_REFUSAL)
        return answer(environ, start_response)


def _is_local(address: str) -> bool:
    try:
        return not ip_address(address).is_global
    except ValueError:
        return False
