"""A device that keeps its connection, and costs little, so that timings are the server's."""

import asyncio
import random
import re
import resource
import statistics
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple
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
        self._port, self._asked_at = port, 0.0
        self._script_header = f"Parlour-Script: {id(self)}\r\n"
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    def close(self) -> None:
        """Drop the connection. The next request opens another."""
        if self._streams:
            self._streams[1].close()
        self._streams = None

    def state(self, name: str) -> str:
        """One of the board's data- attributes."""
        return _between(self.html, f' data-{name}="', '"')

    def other_tab(self) -> "Device":
        """The same browser, on another connection."""
        tab = Device(self._port, self.language)
        tab._cookie = self._cookie
        return tab

    def pressable(self) -> list[tuple[str, str]]:
        """The name and value of each square or box that can be pressed."""
        return _PRESSABLE.findall(self.html)

    def form(self, **fields: object) -> str:
        """The body of a POST from the current page."""
        token = _between(self.html, 'name="csrf_token" value="', '"')
        hidden = {"csrf_token": token, "version": self.state("version"), "seen": self.state("seen")}
        return urlencode(hidden | fields, True)

    def next_move(self) -> str:
        """The body of some legal press, or of New Game once the game is over."""
        if self.state("status") != "playing":
            return self.form(action="new")
        return self.form(**dict(self.pressable()[-1:] or [("action", "roll")]))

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
        headers = f"Content-Type: application/x-www-form-urlencoded\r\n{self._script_header}"
        head, page = await self._send(f"POST {path}", headers, body, expect=("200", "303"))
        if head.startswith("303"):  # the old page stays, in case an overloaded server gives no more
            await self.get(_between(head, "Location: ", "\r"))
        else:
            self.html = page

    async def keep_up(self, shown: "Shown | None") -> None:
        """Do as the page's script does, for ever. It may be this release's or the last one's."""
        script = self.other_tab()
        try:
            while True:
                ask = self._wait_for_news if self.state("topics") else self._poll
                if page := await ask(script):
                    before, self.html = self.html, page
                    if shown:
                        shown(self, before)
        finally:
            script.close()

    async def _wait_for_news(self, script: "Device") -> str:
        await asyncio.sleep(self._asked_at + int(self.state("pace") or 0) / 1000 - time.monotonic())
        self._asked_at, stamp, seen = time.monotonic(), self.state("stamp"), self.state("seen")
        line = f"GET {self.state('url')}?since={stamp}&on={self.state('topics')}&seen={seen}"
        head, page = await script._send(line, self._script_header, expect=("200", "204"))
        await asyncio.sleep(int(_between(head, "Retry-After: ", "\r") or 0))
        return page if self.state("stamp") == stamp else ""

    async def _poll(self, script: "Device") -> str:
        page, url = self.html, self.state("url")
        await asyncio.sleep(int(self.state("poll") or self.state("every")) / 1000)
        if self.html is not page:  # a press begins the wait again
            return ""
        if self.state("every"):  # the teacher's screens, which in a lesson always fetch the page
            return (await script._send(f"GET {url}"))[1]
        line = f"GET {url}/poll?since={self.state('stamp')}&seen={self.state('seen')}"
        answer = (await script._send(line))[1]
        return answer if answer != "same\n" and self.html is page else ""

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


Shown = Callable[[Device, str], None]
"""Told of a device that has a new page, and given the page before."""


@asynccontextmanager
async def keeping_up(
    devices: Mapping[Device, Shown | None], spread: float = 2
) -> AsyncIterator[list[Exception]]:
    """Run these devices' scripts, which all begin within `spread` seconds. Gives their failures."""
    failures: list[Exception] = []

    async def run(device: Device) -> None:
        await asyncio.sleep(random.uniform(0, spread))
        while True:
            try:
                await device.keep_up(devices[device])
            except (OSError, EOFError) as failure:
                failures.append(failure)
                await asyncio.sleep(1.5)

    scripts = [asyncio.ensure_future(run(device)) for device in devices]
    await asyncio.sleep(spread + 0.5)
    try:
        yield failures
    finally:
        for script in scripts:
            if not script.cancel():
                script.result()  # raises whatever stopped it


async def timed(request: Awaitable[object]) -> float:
    """Milliseconds."""
    start = time.perf_counter()
    await request
    return (time.perf_counter() - start) * 1000


class Cuts(NamedTuple):
    """The median and the 99th percentile."""

    p50: float
    p99: float

    def __str__(self) -> str:
        return f"{self.p50:.0f}/{self.p99:.0f}"


def cuts(times: Sequence[float]) -> Cuts:
    """Of two or more times."""
    each = statistics.quantiles(times, n=100, method="inclusive")
    return Cuts(each[49], each[98])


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
