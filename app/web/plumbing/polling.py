"""`GET /t/<code>/poll?since=<stamp>`: has this table changed?

Nearly every request to a busy server is one of these, so they are answered in front of Flask,
with no cookie, no template and one read by primary key.
"""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from app.errors import Unavailable
from app.store.tables import Store

_PATH = re.compile(r"/t/([0-9A-Z]{10})/poll")
_HEADERS = (("Cache-Control", "no-store"), ("X-Content-Type-Options", "nosniff"))


class Polls:
    """Answers `same` while `since` is the table's stamp or milestone, and otherwise `changed`.

    A stamp in `If-None-Match` gets a 304 in place of `same`. That costs a new connection for each
    poll under waitress, which hangs up after any answer without a body.

    A table that does not exist counts as changed, so polls are no use for guessing codes.
    """

    def __init__(self, app: WSGIApplication, store: Store) -> None:
        self._app = app
        self._store = store

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        """Answer a poll, or pass anything else on."""
        poll = _PATH.fullmatch(environ.get("PATH_INFO", ""))
        if not poll or environ["REQUEST_METHOD"] != "GET":
            return self._app(environ, start)
        since = environ.get("QUERY_STRING", "").removeprefix("since=")
        try:
            same = self._store.is_current(
                poll[1], since or environ.get("HTTP_IF_NONE_MATCH", "").strip('"')
            )
        except Unavailable:  # not logged: every device would repeat it every second
            return _text(start, "503 Service Unavailable", b"try again\n", ("Retry-After", "2"))
        if same and since:
            return _text(start, "200 OK", b"same\n")
        if same:
            start("304 Not Modified", [*_HEADERS, ("ETag", environ["HTTP_IF_NONE_MATCH"])])
            return []
        return _text(start, "200 OK", b"changed\n")


def _text(start: StartResponse, status: str, body: bytes, *headers: tuple[str, str]) -> list[bytes]:
    described = ("Content-Type", "text/plain"), ("Content-Length", str(len(body)))
    start(status, [*_HEADERS, *described, *headers])
    return [body]
