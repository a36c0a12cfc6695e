"""A device that keeps its connection, and costs little, so that timings are the server's."""

import asyncio
import re
import resource
from pathlib import Path
from urllib.parse import urlencode

_PRESSABLE = re.compile(r'name="(square|box)" value="(\d+)"(?![^>]*(?:aria-disabled|flipped))')
# What Chrome on a phone adds to a script's request. The server has to read it every time.
_USUAL_HEADERS = (
    "Connection: keep-alive\r\n"
    "User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/140.0.0.0 Mobile Safari/537.36\r\n"
    "Accept: */*\r\nAccept-Encoding: gzip, deflate\r\nReferer: http://localhost/\r\n"
)


class Device:
    """One browser on one connection to loopback. `html` is the page that it last fetched."""

    def __init__(self, port: int, language: str = "en-GB,en;q=0.9") -> None:
        self.language = language
        self.html = self.table = self._cookie = ""
        self._port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    def close(self) -> None:
        """Drop the connection. The next request opens another."""
        if self._streams:
            self._streams[1].close()
        self._streams = None

    def state(self, name: str) -> str:
        """One of the board's data- attributes."""
        return _between(self.html, f' data-{name}="', '"')

    @property
    def poll_wait(self) -> float:
        """Seconds that the page's script waits between polls, while the table is not still."""
        return int(self.state("poll") or 600) / 1000

    def form(self, **fields: object) -> str:
        """The body of a POST from the current page."""
        token = _between(self.html, 'name="csrf_token" value="', '"')
        hidden = {"csrf_token": token, "version": self.state("version"), "seen": self.state("seen")}
        return urlencode(hidden | fields, True)

    def next_move(self) -> str:
        """The body of some legal press, or of New Game once the game is over."""
        if self.state("status") != "playing":
            return self.form(action="new")
        buttons = _PRESSABLE.findall(self.html)
        return self.form(**dict(buttons[-1:] or [("action", "roll")]))

    async def open_table(self, kind: str) -> None:
        """Start a game for two people on this screen."""
        await self.get(f"/{kind}")
        await self.post(f"/{kind}", self.form(action="new"))
        self.table = self.state("url")

    async def get(self, path: str) -> None:
        """Fetch a page."""
        _, self.html = await self._send(f"GET {path}")

    async def post(self, path: str, body: str) -> None:
        """Send a form as the script does, and follow the answer if it is a 303."""
        headers = "Content-Type: application/x-www-form-urlencoded\r\nParlour-Script: 1\r\n"
        head, self.html = await self._send(f"POST {path}", headers, body, expect=("200", "303"))
        if head.startswith("303"):
            await self.get(_between(head, "Location: ", "\r"))

    async def has_changed(self, stamp: str) -> bool:
        """Poll."""
        _, answer = await self._send(f"GET {self.table}/poll?since={stamp}")
        return answer != "same\n"

    async def follow(self) -> bool:
        """Poll as a board does, and say whether that led to a new page."""
        stamp, seen = self.state("stamp"), f"seen={self.state('seen')}"
        if self.state("poll"):
            line = f"GET {self.table}/poll?since={stamp}&{seen}"
            _, answer = await self._send(line)
            if is_new := answer not in ("", "same\n"):
                self.html = answer
        elif is_new := await self.has_changed(stamp):  # the script of bdd2f43 asks twice
            await self.get(f"{self.table}?{seen}")
        return is_new

    async def _send(
        self, line: str, headers: str = "", body: str = "", *, expect: tuple[str, ...] = ("200",)
    ) -> tuple[str, str]:
        if self._streams is None or self._streams[0].at_eof():
            self.close()
            self._streams = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        writer.write(
            f"{line} HTTP/1.1\r\nHost: localhost\r\nCookie: {self._cookie}\r\n"
            f"Accept-Language: {self.language}\r\n{_USUAL_HEADERS}"
            f"Content-Length: {len(body)}\r\n{headers}\r\n{body}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).decode().partition(" ")[2]
        content = await reader.readexactly(int(_between(head, "Content-Length: ", "\r") or 0))
        self._cookie = _between(head, "Set-Cookie: ", ";") or self._cookie
        if "Connection: close" in head:
            self.close()
        if not head.startswith(expect):
            raise ConnectionError(f"{line} got {head[:3]}")
        return head, content.decode()


def allow_many_connections() -> None:
    """Raise this process's limit on open files, which the servers that it starts inherit."""
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))


def worker_megabytes(master: int, measure: str = "VmRSS") -> float:
    """The memory of gunicorn's largest worker: now, or with "VmHWM", at its peak."""
    statuses = [(worker / "status").read_text() for worker in _workers(master)]
    return max(int(_between(status, f"{measure}:", "kB")) for status in statuses) / 1024


def worker_seconds(master: int) -> float:
    """The processor time that gunicorn's workers have used so far."""
    threads = [thread for worker in _workers(master) for thread in worker.glob("task/*")]
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


def _workers(master: int) -> list[Path]:
    children = Path(f"/proc/{master}/task/{master}/children").read_text().split()
    return [Path("/proc", child) for child in children]


def _between(text: str, before: str, after: str) -> str:
    return text.partition(before)[2].partition(after)[0]
