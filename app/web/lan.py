"""Who may let other devices in. Only `parlour serve` has a door to open."""

from typing import cast
from urllib.parse import urlsplit

from flask import Flask, current_app, request

from app.common.network import Door, is_loopback
from app.db.guests import had_guests
from app.web.context import database, settings, time_now

_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via")
_LATELY = 8 * 24 * 60 * 60  # seconds: long enough for a weekly lesson, or a weekly evening


def install(app: Flask, door: Door) -> None:
    """Let this app's pages offer to open the door, and notice when someone comes through it."""
    app.extensions["parlour.door"] = door
    with app.app_context():
        door.shut_at = time_now()
        door.had_guests = had_guests(database(), since=door.shut_at - _LATELY)

    @app.before_request
    def notice_visitor() -> None:
        if not is_loopback(request.remote_addr or ""):
            door.has_had_visitor = True


def door() -> Door | None:
    """The server's door, or None under any server but `parlour serve`."""
    return cast(Door | None, current_app.extensions.get("parlour.door"))


def could_let_guests_back() -> bool:
    """Whether a restart has cut off recent guests, and this person can mend that by a press."""
    found = door()
    return found is not None and found.had_guests and not found.is_open and is_at_the_server()


def is_at_the_server() -> bool:
    """Whether this request is from someone sitting at the server's own computer.

    Coming from loopback is not enough. A proxy's requests do, and so do those of any web page that
    points its own name at 127.0.0.1, though its `Host` gives it away.
    """
    may_have_proxy = settings().proxies or settings().public_url
    if may_have_proxy or any(header in request.headers for header in _PROXY_HEADERS):
        return False
    host = urlsplit(f"//{request.host}").hostname or ""
    return is_loopback(request.remote_addr or "") and is_loopback(host)
