"""A browser without JavaScript: it keeps a cookie, follows redirects and presses real buttons."""

import http.client
from contextlib import closing
from urllib.parse import urlencode, urljoin, urlsplit

from tests.support.pages import Page


def _encode(fields):
    return urlencode(fields, doseq=True, errors="surrogatepass")


class Visitor:
    """Subclasses say how one request is sent."""

    def __init__(self, base):
        self.base, self.page, self.table = base, None, None

    @property
    def code(self):
        return self.table.rpartition("/")[2]

    def send(self, method, url, body, headers):
        raise NotImplementedError

    def request(self, method, url, fields=None, headers=None, follow=True):
        url = urljoin(self.base, url).partition("#")[0]
        headers = dict(headers or {})
        body = None if fields is None else _encode(fields)
        if body is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers.setdefault("Referer", self.page.url if self.page else url)
            headers.setdefault("Origin", "://".join(urlsplit(headers["Referer"])[:2]))
        status, answered, text = self.send(method, url, body, headers)
        if follow and status in (301, 302, 303, 308):
            return self.get(urljoin(url, answered["Location"]))
        self.page = Page(url, status, answered, text)
        if (board := self.page.find(id="board")) and "data-stamp" in board.attrs:
            self.table = board["data-url"]
        return self.page

    def get(self, url, query=None, **options):
        return self.request("GET", f"{url}?{_encode(query)}" if query else url, **options)

    def look(self):
        """Reload the table that was last shown."""
        return self.get(self.table)

    def ask(self, page, held=False, tab=""):
        """Ask whether a page is out of date, as follow.js does. A 204 says that it is not."""
        live = next(each for each in page if "data-stamp" in each.attrs)
        query = {"since": live["data-stamp"], "seen": live.attrs.get("data-seen", "")}
        query |= {"on": live["data-topics"]} if held else {}
        return self.get(live["data-url"], query, headers={"Parlour-Script": tab})

    def press(self, on=None, typed=None, follow=True, **button):
        """Press a button of the last page, or of the page `on`, having typed in its form."""
        ((name, value),) = button.items()
        page = on or self.page
        found = page.find("button", name=name, value=value)
        assert found, f"No button {name}={value} on {page!r}"
        return self.submit(found.form, {name: value, **(typed or {})}, follow)

    def submit(self, form, fields=None, follow=True):
        fields = form.values() | (fields or {})
        if form.attrs.get("method") == "post":
            return self.request("POST", form["action"], fields, follow=follow)
        return self.get(form["action"].partition("#")[0], fields)

    def forge(self, url, **fields):
        """Post what no button on the page sends, with a good token and the current version."""
        seen = self.look().version if self.table else 0
        token = self.get("").find("input", name="csrf_token")["value"]
        return self.request("POST", url, {"csrf_token": token, "version": seen} | fields)

    def start(self, kind):
        self.get(kind)
        return self.press(action="new")

    def set_up(self, kind, *seats, action="new", **options):
        """Open a table from the set-up page. A seat is a name, or a name and a computer."""
        seats = [(seat, "person") if isinstance(seat, str) else seat for seat in seats]
        names, players = zip(*seats, strict=True)
        self.get(f"{kind}/setup")
        typed = {"seat": [""] * len(seats), "name": names, "player": players}
        return self.press(action=action, typed=typed | options)

    def lobby(self, kind):
        form = self.get("").all("button", value="invite")[kind != "pontoon"].form
        return self.submit(form, {"action": "invite"})

    def join(self, table, name, **typed):
        self.get(table)
        return self.press(action="join", typed={"name": name} | typed)

    def ask_for(self, table, name):
        """Press a name under Coming back."""
        (button,) = (b for b in self.get(table).all("button", name="claim") if b.text == name)
        return self.press(claim=button["value"])

    def private_link(self):
        self.get("devices")
        return self.press(action="link").find(id="private-link")["href"]

    def link_to(self, other, **typed):
        """Become the same person as another visitor."""
        self.get(other.private_link())
        return self.press(action="accept", typed=typed)

    def manage(self, verb, name):
        """Press one of a seat's buttons under Players."""
        buttons = self.get(f"{self.table}/setup").all("button", name="manage")
        (value,) = (
            b["value"]
            for b in buttons
            if b["value"].startswith(verb) and b.text.endswith(f": {name}")
        )
        return self.press(manage=value)

    def move(self):
        return self.press(**self.page.next_move())

    def finish(self):
        while self.page.status == "playing":
            before = self.page.version
            assert self.move().version == before + 1, self.page
        return self.page


def finish_together(*visitors):
    """Let whoever has the turn move, until the game is over."""
    while movers := [visitor for visitor in visitors if visitor.look().my_turn]:
        (mover,) = movers
        while mover.page.my_turn:
            before = mover.page.version
            assert mover.move().version == before + 1, mover.page
    assert {visitor.page.status for visitor in visitors} == {"over"}


class InProcess(Visitor):
    """Talks to an app through Flask's test client."""

    def __init__(self, app, base="http://localhost/", **environ):
        super().__init__(base)
        self.client, self.environ = app.test_client(), environ

    @property
    def cookie(self):
        return f"parlour={self.client.get_cookie('parlour').value}"

    def send(self, method, url, body, headers):
        with self.client.open(
            url, method=method, data=body, headers=headers, environ_overrides=self.environ
        ) as response:
            return response.status_code, response.headers, response.data.decode(errors="replace")


class OverHttp(Visitor):
    """Talks to a real server, always on loopback, whatever host the address names."""

    patience = 60

    def __init__(self, base, tls=None):
        super().__init__(base)
        self.cookie, self._tls = None, tls

    def connect(self, port):
        if self._tls:
            return http.client.HTTPSConnection("127.0.0.1", port, context=self._tls)
        return http.client.HTTPConnection("127.0.0.1", port)

    def send(self, method, url, body, headers):
        parts = urlsplit(url)
        connection = self.connect(parts.port)
        connection.timeout = self.patience
        headers = (
            {"Host": parts.netloc} | ({"Cookie": self.cookie} if self.cookie else {}) | headers
        )
        with closing(connection):
            connection.request(method, f"{parts.path}?{parts.query}".rstrip("?"), body, headers)
            response = connection.getresponse()
            if cookie := response.headers["Set-Cookie"]:
                self.cookie = cookie.partition(";")[0]
            return response.status, response.headers, response.read().decode(errors="replace")
