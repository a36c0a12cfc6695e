"""Rate limits: how often one IP address may make a table, guess a code or use the solver.

Each worker process counts for itself. Moves, following and New Game are never limited. Views call
`spend` instead of having a decorator, because whether a request counts often shows only once it
is under way: was the code wrong? is there a table already?

`app.common.effort` limits something else: how much slow work goes on at once, whoever asks for it.
"""

import hashlib
import logging
import math
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from ipaddress import IPv6Address, IPv6Network
from typing import NamedTuple, cast
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, current_app, request
from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter
from werkzeug.exceptions import TooManyRequests

from app.common import effort
from app.web.context import settings
from parlour.messages import Message, _

_log = logging.getLogger(__name__)


class Allowance(NamedTuple):
    """Something counted, and how many an address may have each minute."""

    what: str
    """Names its counter, and appears in the log."""
    per_minute: int
    refusal: Message
    """What the visitor reads once it is used up."""


NEW_TABLES = Allowance(
    "new tables",
    300,
    _("There have been too many new tables from your network in the last minute."),
)
WRONG_CODES = Allowance(
    "wrong table codes",
    200,
    _("There have been too many wrong table codes from your network in the last minute."),
)
PRIVATE_LINKS = Allowance(
    "private links",
    300,
    _("There have been too many private links from your network in the last minute."),
)
SOLVING = Allowance(
    "hints, reviews and advice",
    3000,
    _("There have been too many hints, reviews and advice from your network in the last minute."),
)
SIMULATING = Allowance(
    "lab runs",
    300,
    _("There have been too many lab runs from your network in the last minute."),
)


class OverLimit(TooManyRequests):
    """A 429 that knows which allowance was used up, so that its page can say."""

    def __init__(self, allowance: Allowance, retry_after: int) -> None:
        super().__init__(retry_after=retry_after)
        self.allowance = allowance


def install(app: Flask) -> None:
    """Set up the counters, and the line in which requests wait to do slow work."""
    # Made on first use, because it starts a timer, which would not survive gunicorn's fork.
    app.extensions["parlour.limiter"] = cache(lambda: FixedWindowRateLimiter(MemoryStorage()))
    line = effort.WaitingLine()
    inner_app = app.wsgi_app

    def with_waiting_line(
        environ: WSGIEnvironment, start_response: StartResponse
    ) -> Iterable[bytes]:
        with line.request():
            return inner_app(environ, start_response)

    app.wsgi_app = with_waiting_line  # type: ignore[method-assign]


def spend(allowance: Allowance) -> None:
    """Count one use, and refuse with 429 if that is too many."""
    if not _limiter().hit(_rate(allowance), allowance.what, _address()):
        raise _over_limit(allowance)


def count_wrong_code(code: str) -> None:
    """Count a guess, unless it repeats one of the last minute's and so finds out nothing.

    Otherwise one tablet that kept trying a dead link would shut out a whole school.
    """
    stop_guessing(unless=lambda: False)
    digest = hashlib.sha256(code.encode(errors="replace")).hexdigest()  # it may be of any length
    if _limiter().hit(RateLimitItemPerMinute(1), WRONG_CODES.what, _address(), digest):
        spend(WRONG_CODES)


def stop_guessing(unless: Callable[[], bool]) -> None:
    """Refuse any code from an address that has sent too many wrong ones.

    Right codes must fail too, or a guesser could still tell them from wrong ones. `unless` lets
    through those who already belong, because a whole school can share the guesser's address.
    """
    if not (_limiter().test(_rate(WRONG_CODES), WRONG_CODES.what, _address()) or unless()):
        raise _over_limit(WRONG_CODES)


def _over_limit(allowance: Allowance) -> OverLimit:
    window = _limiter().get_window_stats(_rate(allowance), allowance.what, _address())
    _log.warning("Too many %s from %s", allowance.what, _address())
    seconds_left = math.ceil(window.reset_time - time.time())
    return OverLimit(allowance, retry_after=max(1, seconds_left))


def _limiter() -> RateLimiter:
    return cast(RateLimiter, current_app.extensions["parlour.limiter"]())


def _rate(allowance: Allowance) -> RateLimitItem:
    return RateLimitItemPerMinute(allowance.per_minute * settings().limit_factor)


def _address() -> str:
    """The address that this request is counted against."""
    address = request.remote_addr or "local"
    if ":" in address:
        with suppress(ValueError):
            ip = IPv6Address(address)
            # A household can use any address in its /64 network, so they all count as one.
            return str(ip.ipv4_mapped or IPv6Network((int(ip), 64), strict=False))
    return address
