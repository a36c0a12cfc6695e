"""The player's own date.

static/forms.js keeps the browser's time zone in a cookie, as minutes ahead of UTC. Unlike a date,
that is still true when they come back tomorrow. Without the script, the date is UTC's.
"""

import re
from datetime import UTC, date, datetime

from flask import request

from app.web.plumbing.context import service

_COOKIE = "parlour-zone"
_FURTHEST_WEST, _FURTHEST_EAST = -12 * 60, 14 * 60


def today() -> date:
    """The date where the player is. A page that depends on it says so with `data-today`."""
    return date_at(service().clock())


def date_at(time: float) -> date:
    """The player's date at a Unix time."""
    told = request.cookies.get(_COOKIE, "")
    minutes = int(told) if re.fullmatch(r"-?[0-9]{1,3}", told) else 0
    return _date(time, min(max(minutes, _FURTHEST_WEST), _FURTHEST_EAST))


def has_begun(day: date) -> bool:
    """Whether a day has begun anywhere, so that a friend's link from further east will open."""
    return day <= _date(service().clock(), _FURTHEST_EAST)


def _date(time: float, minutes_ahead: int) -> date:
    return datetime.fromtimestamp(time + minutes_ahead * 60, UTC).date()
