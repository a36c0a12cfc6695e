"""How often one address may do the things that cost something. Each worker counts for itself.

Moves, polls and New Game are never limited. Whether a request counts often shows only once it
is under way (was the code wrong? is there a table already?), so views spend allowances by hand.

How much heavy work goes on at once, whoever asks for it, is up to `app.effort`.
"""

import logging
import math
import time
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network
from typing import NamedTuple, cast
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, current_app, request
from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter
from werkzeug.exceptions import TooManyRequests

from app import effort
from app.errors import NoSuchTable
from app.web.plumbing.context import person, service, settings

_log = logging.getLogger(__name__)


class Allowance(NamedTuple):
    """Something counted, and how many an address may have each minute."""

    what: str
    per_minute: int


NEW_TABLES = Allowance("new tables", 300)
WRONG_CODES = Allowance("wrong table codes", 200)
SOLVING = Allowance("hints, reviews and advice", 3000)
SIMULATING = Allowance("lab runs", 300)


def install(app: Flask) -> None:
    """Start counting, and make heavy requests take turns."""
    app.extensions["parlour.limiter"] = FixedWindowRateLimiter(MemoryStorage())
    app.before_request(_guard_code_in_url)
    line, answer = effort.WaitingLine(), app.wsgi_app

    def in_turn(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with line.request():
            return answer(environ, start_response)

    app.wsgi_app = in_turn  # type: ignore[method-assign]


def spend(allowance: Allowance) -> None:
    """Count one use, and refuse with 429 if that is too many."""
    if not _limiter().hit(_item(allowance), allowance.what, _address()):
        raise _too_many(allowance)


def stop_guessing(code: str) -> None:
    """Past the limit of wrong codes a right one fails too, except at the browser's own tables."""
    if _limiter().test(_item(WRONG_CODES), WRONG_CODES.what, _address()):
        return
    with suppress(NoSuchTable):
        if person() in service().store.load(code).members:
            return
    raise _too_many(WRONG_CODES)


def _guard_code_in_url() -> None:
    if code := (request.view_args or {}).get("code"):
        stop_guessing(code)


def _too_many(allowance: Allowance) -> TooManyRequests:
    window = _limiter().get_window_stats(_item(allowance), allowance.what, _address())
    _log.warning("Too many %s from %s", allowance.what, _address())
    return TooManyRequests(
        f"There have been too many {allowance.what} from your network in the last minute.",
        retry_after=max(1, math.ceil(window.reset_time - time.time())),
    )


def _limiter() -> RateLimiter:
    return cast(RateLimiter, current_app.extensions["parlour.limiter"])


def _item(allowance: Allowance) -> RateLimitItem:
    return RateLimitItemPerMinute(allowance.per_minute * settings().limit_factor)


def _address() -> str:
    address = request.remote_addr or "local"
    if ":" in address:
        with suppress(ValueError):
            ip = IPv6Address(address)
            # One household has a whole /64 to choose from.
            return str(ip.ipv4_mapped or IPv6Network((int(ip), 64), strict=False))
    return address
