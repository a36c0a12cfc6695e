"""`GET /t/<code>/poll?since=<stamp>`: has this table changed?

Every open game page asks this, up to twice a second. The stamp is a tag that the page was given,
for the state of the table that it shows.

Nearly every request to a busy server is a poll, so polls are answered by WSGI middleware before
they reach Flask: with no session, no template, and one read by primary key.
"""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from app.common.errors import Unavailable
from app.tables.store.tables import Store

_PATH = re.compile(r"(?P<page>/t/(?P<code>[0-9A-Z]{10}))/poll")
_HEADERS = (("Cache-Control", "no-store"), ("X-Content-Type-Options", "nosniff"))


class Polls:
    """Answers `same` if the store says that the stamp is still current, and otherwise `changed`.

    `board.js` puts the page's own query after the stamp. It then gets the page in place of
    `changed`, which saves it a request, and nothing in place of `same`, which saves a packet.

    A client may send the stamp in `If-None-Match` instead, and then gets a 304 in place of `same`.
    Our own pages do not, because waitress closes the connection after a 304.

    A table that does not exist counts as changed, so polls are no use for guessing tables' codes.
    """

    def __init__(self, app: WSGIApplication, store: Store) -> None:
        self._app = app
        self._store = store

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        """Answer a poll, or pass anything else on."""
        poll = _PATH.fullmatch(environ.get("PATH_INFO", ""))
        if not poll or environ["REQUEST_METHOD"] != "GET":
            return self._app(environ, start)
        query = environ.get("QUERY_STRING", "")
        since, _and, for_page = query.removeprefix("since=").partition("&")
        try:
            same = self._store.is_current(
                poll["code"], since or environ.get("HTTP_IF_NONE_MATCH", "").strip('"')
            )
        except Unavailable:  # not logged: every device would repeat it every second
            return _plain_text(
                start, "503 Service Unavailable", b"try again\n", ("Retry-After", "2")
            )
        if same and since:
            return _plain_text(start, "200 OK", b"" if for_page else b"same\n")
        if same:
            start("304 Not Modified", [*_HEADERS, ("ETag", environ["HTTP_IF_NONE_MATCH"])])
            return []
        if for_page:
            return self._app(environ | {"PATH_INFO": poll["page"], "QUERY_STRING": for_page}, start)
        return _plain_text(start, "200 OK", b"changed\n")


def _plain_text(
    start: StartResponse, status: str, body: bytes, *headers: tuple[str, str]
) -> list[bytes]:
    content_headers = ("Content-Type", "text/plain"), ("Content-Length", str(len(body)))
    start(status, [*_HEADERS, *content_headers, *headers])
    return [body] if body else []
