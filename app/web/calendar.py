"""Dates and times by the reader's own calendar.

static/parlour.js keeps the browser's time zone in two cookies. Its name gives the right date on
either side of a change of the clocks. Its minutes ahead of UTC serve when there is no name that we
know. With neither, the server's own zone is the best guess: it is often in the same room.
"""

import re
from datetime import date, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from flask import request

from app.web.context import time_now
from parlour.messages import Message

_COOKIES = "parlour-zone-name", "parlour-zone"
_FURTHEST_WEST, _FURTHEST_EAST = -12 * 60, 14 * 60

zone_names = cache(available_timezones)  # it reads the disk, for ten times as long as a page takes


def readers_zone() -> str | None:
    """The zone that the browser told: "Australia/Sydney", or else minutes, such as "660"."""
    told = (request.cookies.get(name, "") for name in _COOKIES)
    return next(filter(_rules_of, told), None)


def time_at(time: float, zone: str | None = None) -> datetime:
    """What the clock on the wall said at a Unix time, in `zone` or else where the reader is."""
    rules = _rules_of(zone) or _rules_of(readers_zone())
    return datetime.fromtimestamp(int(time), rules).replace(tzinfo=None)


def date_at(time: float, zone: str | None = None) -> date:
    """The date at a Unix time, in `zone` or else where the reader is."""
    return time_at(time, zone).date()


def day(time: float, zone: str | None = None) -> Message:
    """As `date_at`, for a page, which writes it "5 March 2027"."""
    return Message("{date}").format(date=date_at(time, zone))


def today() -> date:
    """The date where the reader is. A page that depends on it says so with `data-today`."""
    return date_at(time_now())


def has_begun(day: date) -> bool:
    """Whether a day has begun anywhere, so that a friend's link from further east will open."""
    return day <= date_at(time_now(), str(_FURTHEST_EAST))


def _rules_of(zone: str | None) -> tzinfo | None:
    if not zone:
        return None
    if re.fullmatch(r"-?[0-9]{1,3}", zone):
        return timezone(timedelta(minutes=min(max(int(zone), _FURTHEST_WEST), _FURTHEST_EAST)))
    # `ZoneInfo` takes a name for the path of a file, so it gets only those on its own list.
    return ZoneInfo(zone) if zone in zone_names() else None
