"""The link, QR code and code that bring another device here."""

import re
import time
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from flask import request, url_for
from markupsafe import Markup

from app.network import is_own_machine, lan_addresses
from app.table import codes
from app.web.plumbing.context import settings


class Invitation(NamedTuple):
    """How to get to a page, and for a table, its code."""

    home: str
    link: str
    code: str
    qr: Markup
    problem: str
    """Why other devices cannot use it: "loopback", "offline", or nothing."""


def invitation_to(code: str) -> Invitation:
    """An invitation to a table."""
    return invitation_at(url_for("board.show", code=code))._replace(code=codes.spoken(code))


def invitation_at(path: str) -> Invitation:
    """A link to one of our pages that other devices can open, even if this one uses localhost."""
    home, problem = _reachable_home()
    link = home + path.removeprefix(request.script_root)
    return Invitation(home, link, "", _qr(link), problem)


def link_to(path: str) -> str:
    """One of our own paths, at the address that other devices can reach."""
    return _reachable_home()[0] + path.removeprefix(request.script_root)


def _reachable_home() -> tuple[str, str]:
    if public := settings().public_url:
        return public, ""
    # Werkzeug drops a host name with an underscore, though LANs have them and browsers use them.
    host = request.host or request.headers.get("Host", "")
    if not re.fullmatch(r"[\w.-]+(:\d+)?", host, re.ASCII):
        host = request.host or f"localhost:{request.environ['SERVER_PORT']}"
    here = f"{request.scheme}://{host}{request.script_root}"
    if not is_own_machine(urlsplit(here).hostname or ""):
        return here, ""
    # Both waitress, as `parlour serve` starts it, and gunicorn give the address they listen on.
    if request.environ.get("SERVER_NAME") not in ("0.0.0.0", "::"):
        return here, "loopback"
    if address := _lan_address(int(time.monotonic()) // 5):
        return f"http://{address}:{request.environ['SERVER_PORT']}{request.script_root}", ""
    return here, "offline"


@lru_cache(maxsize=1)
def _lan_address(_period: int) -> str | None:
    # Asked afresh every few seconds, because a laptop can change networks while it serves.
    return next(iter(lan_addresses()), None)


@lru_cache(maxsize=512)
def _qr(link: str) -> Markup:
    # Not segno.make, which can choose a Micro QR code that phones do not read.
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff"))
