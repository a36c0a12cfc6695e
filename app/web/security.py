"""The session cookie, CSRF protection, the limit on a request's size, and security headers.

A browser's cookie and token are each checked once, and its token is signed once. Doing those three
for every request would add a tenth to a press.
"""

import hmac
from copy import deepcopy
from datetime import timedelta
from functools import lru_cache
from urllib.parse import urlsplit

from flask import Flask, Request, Response, current_app, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import CSRFProtect, generate_csrf
from itsdangerous import BadSignature
from werkzeug.exceptions import RequestTimeout, SecurityError

from app.common import green
from app.web.context import time_now

LARGEST_BODY = 512 * 1024
"""Bytes. A set-up form with 100 of the longest names, in any script, is smaller."""

_LONGEST_UPLOAD = 60  # seconds
_COOKIE_LIFE = timedelta(days=400)  # the most that browsers allow

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; form-action 'self'; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
}


class _Session(SecureCookieSession):
    """A session that remembers the name of the cookie that it is to be saved in."""

    cookie_name = "parlour"  # not "session", which any other Flask app on the host would overwrite

    is_withheld = False
    """Whether the browser may have a cookie that it did not send. A new one would replace that."""


class _CookieSessions(SecureCookieSessionInterface):
    """Flask's signed cookie, with its name, path and Secure flag chosen for each request.

    Browsers share cookies between ports, so two Parlours on one machine would overwrite each
    other's, and players would lose their seats. So if the usual cookie was signed with some other
    key, we leave it alone and use a second name, which is made from our own key.
    """

    def __init__(self, app: Flask) -> None:
        suffix = hmac.digest(str(app.secret_key).encode(), b"cookie", "sha256").hex()[:8]
        self._second_name = f"{_Session.cookie_name}-{suffix}"
        serializer = self.get_signing_serializer(app)
        assert serializer
        # A browser sends the same cookie with every request, so its signature is checked once.
        self._read = lru_cache(maxsize=4096)(serializer.loads)

    def open_session(self, app: Flask, request: Request) -> _Session:
        opened = _Session()
        name = self._second_name if self._second_name in request.cookies else _Session.cookie_name
        if name in request.cookies:
            try:
                # Flask passes `max_age` here, which refuses any cookie signed "in the future".
                # That would be all of them, if the server's clock were put back.
                opened = _Session(deepcopy(self._read(request.cookies[name])))
            except BadSignature:
                name = self._second_name
        opened.cookie_name = name
        opened.is_withheld = not opened and may_be_from_another_site(request)
        return opened

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if not session.modified:
            return  # Flask would only add `Vary: Cookie`, and no shared cache may keep our pages
        if getattr(session, "is_withheld", False):
            return
        super().save_session(app, session, response)
        if response.cache_control.private:
            # This is the answer to a POST, kept for the Back button. With `Vary: Cookie`, the
            # browser would throw it away as soon as the cookie was renewed.
            response.vary.discard("Cookie")

    def get_cookie_name(self, app: Flask) -> str:
        return getattr(session, "cookie_name", _Session.cookie_name)

    def get_cookie_secure(self, app: Flask) -> bool:
        # Always asking for https would lose the cookie on a plain-http LAN.
        return request.is_secure

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"


def may_be_from_another_site(request: Request) -> bool:
    """A browser keeps our cookie from another site's form, but accepts one in the answer."""
    if request.method in ("GET", "HEAD"):
        return False
    return (request.origin or "").partition("://")[2] != request.host


def install(app: Flask) -> None:
    """Apply all of this module to every request."""
    app.config.update(
        MAX_CONTENT_LENGTH=LARGEST_BODY,
        MAX_FORM_MEMORY_SIZE=LARGEST_BODY,
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=_COOKIE_LIFE,
        WTF_CSRF_CHECK_DEFAULT=False,  # `_check_forms` asks for the check
        WTF_CSRF_TIME_LIMIT=None,  # a game may be left open overnight
    )
    app.session_interface = _CookieSessions(app)
    app.before_request(_refuse_an_impossible_host)
    app.before_request(_read_the_body)
    _check_forms(app)
    app.jinja_env.globals["form_token"] = form_token
    app.after_request(_add_headers)
    app.after_request(_renew_cookie_daily)


def _check_forms(app: Flask) -> None:
    """Flask-WTF's CSRF check. A player sends the same token with every press, so it passes once."""
    protection = CSRFProtect(app)

    @lru_cache(maxsize=4096)  # a refusal is an exception, and those are never remembered
    def check_once(*_all_that_the_check_reads: str | None) -> None:
        protection.protect()

    @app.before_request
    def check() -> None:
        if request.method == "GET" or not (request.endpoint and app.config["WTF_CSRF_ENABLED"]):
            return
        if request.method == "POST" and (sent := request.form.get("csrf_token")):
            check_once(sent, session.get("csrf_token"), request.host_url, request.referrer)
        else:
            protection.protect()


def form_token() -> str:
    """Flask-WTF's CSRF token. Ours never expire, so a browser's need be signed only once."""
    if unsigned := session.get("csrf_token"):
        return _signed_once(current_app.secret_key, unsigned)
    return str(generate_csrf())


@lru_cache(maxsize=4096)
def _signed_once(_key: str | bytes | None, _unsigned: str) -> str:
    return str(generate_csrf())  # which finds those two for itself


def _read_the_body() -> None:
    """A body that never arrives would otherwise keep its connection for ever."""
    if request.method == "POST":
        with green.time_limit(_LONGEST_UPLOAD, RequestTimeout()):
            request.get_data(parse_form_data=True)


def _refuse_an_impossible_host() -> None:
    """Answer 400 to a Host header such as `a..b`, with which building a link would crash."""
    try:
        (urlsplit(f"//{request.host}").hostname or "").encode("idna")
    except ValueError:
        raise SecurityError("That is not a host name.") from None


def _add_headers(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    if "Referrer-Policy" not in response.headers:
        # A view whose address is a secret can set "strict-origin" instead. It must not set
        # "no-referrer" on a page with a form: on https, Flask-WTF refuses a POST without one.
        response.headers["Referrer-Policy"] = "same-origin"
    if "Cache-Control" not in response.headers:
        # The Back button should fetch the game as it is now, so pages are not stored. But a page
        # that answered a POST cannot be fetched again, so the browser may keep that.
        answers_a_post = request.method == "POST" and response.status_code != 303
        response.headers["Cache-Control"] = "private, max-age=0" if answers_a_post else "no-store"
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    return response


def _renew_cookie_daily(response: Response) -> Response:
    """Send the cookie again with a day's first POST, so that a regular player's never expires."""
    if request.method == "POST" and session:
        today = int(time_now() // (24 * 60 * 60))
        if session.get("day") != today:
            session["day"] = today  # Flask sends the cookie whenever the session has changed
    return response
