"""The link, QR code and code that bring another device here."""

import re
import time
from functools import lru_cache
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

import segno
from flask import request
from markupsafe import Markup

from app.common.network import is_own_machine, lan_addresses
from app.web import lan
from app.web.context import settings, time_now
from app.web.wording import lasting_query

Problem = Literal["shut", "loopback", "offline"]
"""Why other devices cannot use a link. It is "shut" if this person can let them in by a press."""

_PATIENCE = 60  # seconds before a host is offered help; board.css counts the same minute


class Invitation(NamedTuple):
    """How to get to a page, and its code if it has one."""

    home: str
    link: str
    code: str
    qr: Markup
    problem: Problem | None
    advice: Literal["now", "soon"] | None
    """When to say why a phone might not connect. Never, once one has."""
    shown_at: str
    """The page that shows this invitation, to come back to after letting other devices in."""

    @property
    def short_home(self) -> str:
        """As little as a guest has to type."""
        return self.home.partition("://")[2]


def invitation_at(path: str) -> Invitation:
    """A link to one of our pages that other devices can open, even if this one uses localhost."""
    home, problem = _reachable_home()
    link = home + path.removeprefix(request.script_root)
    return Invitation(home, link, "", _qr(link), problem, None if problem else _advice(), _here())


def link_to(path: str) -> str:
    """One of our own paths, at the address that other devices can reach."""
    return _reachable_home()[0] + path.removeprefix(request.script_root)


def _here() -> str:
    query = lasting_query()
    return f"{request.path}?{query}" if query else request.path


def _advice() -> Literal["now", "soon"] | None:
    door = lan.door()
    if door is None or door.has_had_visitor or not lan.is_at_the_server():
        return None
    is_overdue = door.opened_at is not None and time_now() - door.opened_at >= _PATIENCE
    return "now" if is_overdue else "soon"


def _reachable_home() -> tuple[str, Problem | None]:
    if public := settings().public_url:
        return public, None
    # Werkzeug drops a host name with an underscore, though LANs have them and browsers use them.
    host = request.host or request.headers.get("Host", "")
    if not re.fullmatch(r"[\w.-]+(:\d+)?", host, re.ASCII):
        host = request.host or f"localhost:{request.environ['SERVER_PORT']}"
    here = f"{request.scheme}://{host}{request.script_root}"
    if not is_own_machine(urlsplit(here).hostname or ""):
        return here, None
    if door := lan.door():
        if not door.is_open:
            return here, "shut" if lan.is_at_the_server() else "loopback"
    elif request.environ.get("SERVER_NAME") not in ("0.0.0.0", "::"):  # what gunicorn listens on
        return here, "loopback"
    if address := _lan_address(int(time.monotonic()) // 5):
        return f"http://{address}:{request.environ['SERVER_PORT']}{request.script_root}", None
    return here, "offline"


@lru_cache(maxsize=1)  # asking the system adds nearly half to a lobby's page
def _lan_address(_period: int) -> str | None:
    # Asked afresh every few seconds, because a laptop can change networks while it serves.
    return next(iter(lan_addresses()), None)


@lru_cache(maxsize=512)  # drawing one takes three times as long as the rest of a lobby's page
def _qr(link: str) -> Markup:
    # Not segno.make, which can choose a Micro QR code that phones do not read.
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff"))
