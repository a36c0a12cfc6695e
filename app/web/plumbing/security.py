"""The cookie, the CSRF guard, the size of a request and the security headers."""

from datetime import timedelta

from flask import Flask, Response, request, session
from flask.sessions import SecureCookieSessionInterface
from flask_wtf.csrf import CSRFProtect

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


class _Cookie(SecureCookieSessionInterface):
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
        # Cookies ignore ports, so another app on localhost would overwrite one named "session".
        SESSION_COOKIE_NAME="parlour",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=_COOKIE_LIFE,
        WTF_CSRF_TIME_LIMIT=None,  # a game may be left open overnight
    )
    app.session_interface = _Cookie()
    CSRFProtect(app)
    app.after_request(_finish)


def _finish(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    if "Cache-Control" not in response.headers:
        response.headers["Cache-Control"] = "no-store"  # so that Back shows the real board
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    if request.method == "POST" and session:
        today = int(service().clock() // (24 * 60 * 60))
        if session.get("day") != today:
            session["day"] = today  # which renews the cookie, so that regular players never expire
    return response
