"""Keeping a page up to date: `static/follow.js` asks, and the answer waits until there is one.

A page that shows something shared has a **stamp**, which changes whenever the page would. The
script asks for the page's own address with `since=<stamp>`, and gets the new page, or a 204 if
there is none yet. With `on=<topics>` too, the request is held until there is news of them.
"""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple, NoReturn, TypeVar, cast

from flask import Flask, Response, abort, current_app, g, request, session
from markupsafe import Markup

from app.db.news import Listener, News, author
from app.web import lan
from app.web.context import database, time_now
from app.web.security import form_token

T = TypeVar("T")

LONGEST_HOLD = 28
"""Seconds. Some proxies and school filters cut a request that is silent for 30."""

_WITHOUT_HOLDING = 1  # seconds between questions, where they cannot be held
_BUSY_PACE = 400  # milliseconds between redraws
_MOST_TOPICS = 4


class Following(NamedTuple):
    """How a page is kept up to date."""

    stamp: str
    topics: Sequence[str]
    """The news that could change the stamp."""
    due: float | None = None
    """A time from which the page will read differently, though nothing has been saved."""
    is_busy: bool = False
    """Whether a whole class's presses change it, so that its redraws must be paced."""

    @property
    def attributes(self) -> Markup:
        """For the element that has `data-url`. They are all our own, so none needs escaping."""
        due = f"_{math.ceil(self.due)}" if self.due else ""
        pace = f' data-pace="{_BUSY_PACE}"' if self.is_busy else ""
        stamp, topics = _on_this_server(self.stamp), "_".join(self.topics)
        return Markup(f'data-stamp="{stamp}{due}" data-topics="{topics}"{pace}')


class Holding:
    """How many requests one process may hold. Unless its server says otherwise, that is none."""

    def __init__(self, news: News) -> None:
        self._news = news
        self.most = 0
        self.held: set[Listener] = set()

    def stop(self) -> None:
        """Answer all that are held, and hold no more, so that the server can stop."""
        self.most = 0
        self._news.wake_all()


def install(app: Flask, news: News) -> None:
    """Let this app's pages be followed."""
    app.extensions["parlour.holding"] = Holding(news)
    app.before_request(_note_author)
    app.after_request(_leave_cookie_alone)


def holding_of(app: Flask) -> Holding:
    """For the server to say how many requests it can hold cheaply, and when it is stopping."""
    return cast(Holding, app.extensions["parlour.holding"])


def when_changed(load: Callable[[], T], stamp_of: Callable[[T], str]) -> T:
    """What a page is to show. For follow.js, wait until that is new, or else answer with a 204."""
    if "since" not in request.args:
        form_token()  # a later page may have a form, and cannot add its token to the cookie then
        return load()
    shown, _mark, due = request.args["since"].partition("_")
    topics = request.args["on"].split("_")[:_MOST_TOPICS] if "on" in request.args else []
    until_due, holding = _seconds_until(due), holding_of(current_app)
    may_hold = bool(topics) and len(holding.held) < holding.most
    deadline = time.monotonic() + min(until_due, LONGEST_HOLD)

    with database().news.listening(topics if may_hold else (), author.get()) as listener:
        holding.held.add(listener)
        try:
            while _on_this_server(stamp_of(loaded := load())) == shown and _seconds_until(due) > 0:
                if not may_hold:
                    _answer_nothing(wait=_WITHOUT_HOLDING)
                del loaded  # thousands of requests may be waiting
                is_woken = listener.wait(deadline - time.monotonic())
                # After its own tab's press, the question is about a page that is no longer shown.
                if listener.has_saved or not (is_woken or until_due < LONGEST_HOLD):
                    _answer_nothing(wait=0)
                may_hold = holding.most > 0 and time.monotonic() < deadline
                g.pop("person", None)  # the device may have been linked, or signed out
        finally:
            holding.held.remove(listener)
    return loaded


def _on_this_server(stamp: str) -> str:
    """A host's page that stays open through a restart must come to say that guests are shut out."""
    return f"{stamp}-shut" if lan.could_let_guests_back() else stamp


def _seconds_until(due: str) -> float:
    with suppress(ValueError):
        return int(due[:12]) - time_now()
    return math.inf


def _answer_nothing(wait: int) -> NoReturn:
    abort(Response(status=204, headers={"Retry-After": str(wait)}))


def _note_author() -> None:
    tab = request.headers.get("Parlour-Script", "")[:20]
    author.set(tab if tab.isascii() and tab.isalnum() else None)


def _leave_cookie_alone(response: Response) -> Response:
    """A held request knows the cookie as it was. Sending that back would undo any change since."""
    if "since" in request.args:
        session.modified = False
    return response
