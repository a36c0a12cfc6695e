"""Serving under the path in PARLOUR_PUBLIC_URL, behind a proxy that does not say what it is."""

from collections.abc import Iterable
from urllib.parse import unquote, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.routing import Map

from app.common.network import is_own_machine


class PublicPrefix:
    """WSGI middleware that sets SCRIPT_NAME, from which links and the cookie's path are made.

    Someone who browses straight to the server, by another name, is still served at its root.
    """

    def __init__(self, app: WSGIApplication, public_url: str, routes: Map) -> None:
        self._app, self._routes = app, routes
        public = urlsplit(public_url)
        # A proxy may leave the port out of the Host header.
        self._hosts = {public.netloc.lower(), public.hostname or ""}
        self._prefix = unquote(public.path.encode(), "latin-1")  # as WSGI gives paths

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Pass the request on, with the prefix if it came by the public address."""
        if not environ.get("SCRIPT_NAME") and self._is_public(environ):
            environ["SCRIPT_NAME"], path = self._prefix, environ.get("PATH_INFO", "")
            # Some proxies take the prefix off, and some leave it. It may also be, say, /pontoon.
            is_page = self._routes.bind("").test(path, environ["REQUEST_METHOD"])
            if not is_page and f"{path}/".startswith(f"{self._prefix}/"):
                environ["PATH_INFO"] = path.removeprefix(self._prefix) or "/"
        return self._app(environ, start_response)

    def _is_public(self, environ: WSGIEnvironment) -> bool:
        host = environ.get("HTTP_HOST", "").lower()
        if host in self._hosts or environ.get("HTTP_X_FORWARDED_HOST") in self._hosts:
            return True
        # A proxy that passes no name on asks for this machine, on someone else's behalf.
        return "HTTP_X_FORWARDED_FOR" in environ and is_own_machine(host.partition(":")[0])
