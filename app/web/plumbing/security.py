"""The cookie, the CSRF guard, the size of a request and the security headers."""

import hmac
from datetime import timedelta
from urllib.parse import urlsplit

from flask import Flask, Request, Response, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import CSRFProtect
from itsdangerous import BadSignature
from werkzeug.exceptions import SecurityError

from app.settings import Settings
from app.web.plumbing.context import service

LARGEST_BODY = 512 * 1024
"""Bytes. A set-up form with 100 of the longest names, in any script, is smaller."""

_COOKIE_LIFE = timedelta(days=400)  # the most that browsers allow

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    # Not no-referrer: on https, Flask-WTF checks the referrer of every POST.
    "Referrer-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
}


class _Session(SecureCookieSession):
    cookie_name = "parlour"  # not "session", which any other Flask app on the host would overwrite


class _Cookie(SecureCookieSessionInterface):
    def __init__(self, key: str) -> None:
        # Cookies ignore ports. If another Parlour on this host has the usual name, take our own.
        mark = hmac.digest(key.encode(), b"cookie", "sha256").hex()[:8]
        self._own_name = f"{_Session.cookie_name}-{mark}"

    def open_session(self, app: Flask, request: Request) -> _Session:
        serializer = self.get_signing_serializer(app)
        assert serializer
        opened = _Session()
        name = self._own_name if self._own_name in request.cookies else _Session.cookie_name
        if name in request.cookies:
            try:
                # With no `max_age`, which would refuse every cookie once the clock is put back.
                opened = _Session(serializer.loads(request.cookies[name]))
            except BadSignature:
                name = self._own_name
        opened.cookie_name = name
        return opened

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        super().save_session(app, session, response)
        if response.cache_control.private:
            response.vary.discard("Cookie")  # or Back cannot use it once the cookie is renewed

    def get_cookie_name(self, app: Flask) -> str:
        return getattr(session, "cookie_name", _Session.cookie_name)

    def get_cookie_secure(self, app: Flask) -> bool:
        # Always asking for https would lose the cookie on a plain-http LAN.
        return request.is_secure

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"


def install(app: Flask, settings: Settings) -> None:
    """Guard every request."""
    app.config.update(
        MAX_CONTENT_LENGTH=LARGEST_BODY,
        MAX_FORM_MEMORY_SIZE=LARGEST_BODY,
        TRUSTED_HOSTS=list(settings.trusted_hosts) or None,
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=_COOKIE_LIFE,
        WTF_CSRF_TIME_LIMIT=None,  # a game may be left open overnight
    )
    app.session_interface = _Cookie(str(app.secret_key))
    app.before_request(_check_host)
    CSRFProtect(app)
    app.after_request(_finish)


def _check_host() -> None:
    try:
        (urlsplit(f"//{request.host}").hostname or "").encode("idna")
    except ValueError:
        raise SecurityError("That is not a host name.") from None


def _finish(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    if "Cache-Control" not in response.headers:
        # Back must fetch the real board. It cannot fetch the answer to a POST, so that is kept.
        keep = request.method == "POST" and response.status_code != 303
        response.headers["Cache-Control"] = "private, max-age=0" if keep else "no-store"
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    if request.method == "POST" and session:
        today = int(service().clock() // (24 * 60 * 60))
        if session.get("day") != today:
            session["day"] = today  # which renews the cookie, so that regular players never expire
    return response
