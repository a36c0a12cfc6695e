"""Timing requests to a real gunicorn, whose one worker is replaced for each cold figure."""

import logging
import os
import signal
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import NamedTuple
from urllib.parse import urljoin

from flask import Request

from app.factory import create_app
from app.settings import Settings
from benchmarks.client import worker_seconds
from benchmarks.everything.table import SLOWEST_PAGE, Row, Timing
from benchmarks.scale import IS_BRIEF, SEED, sized
from tests.support.servers import Server, gunicorn
from tests.support.visitors import OverHttp

# Parlour's own settings expect Parlour.
_BARE = "--config", os.devnull, "--worker-class", "gevent", "--preload", "--no-control-socket"
_MOST_REPEATS, _ENOUGH = sized(7, 1), 150  # milliseconds, after which a job is not repeated
_LONG = sized(100, 20)  # milliseconds, above which a job is run again beside a game
_DAY = 24 * 60 * 60


class Case(NamedTuple):
    """Something to time. `prepare` is called before each `act`, and is not timed."""

    name: str
    act: Callable[[], object]
    prepare: Callable[[], object] = lambda: None
    growth: float = 10


class Person(OverHttp):
    """A browser that has told its time zone, and takes any refusal for a fault in the benchmark."""

    language = "en-GB"

    def send(self, method, url, body, headers):
        """One request."""
        cookies = "; ".join(filter(None, [self.cookie, "parlour-zone-name=Europe/London"]))
        usual = {"Cookie": cookies, "Accept-Language": self.language}
        status, answered, text = super().send(method, url, body, usual | headers)
        assert status in (200, 303), f"{method} {url} got {status}"
        return status, answered, text

    def fetch(self, path: str) -> None:
        """Get a page or a file, without the cost of parsing it."""
        status, _, _ = self.send("GET", urljoin(self.base, path), None, {})
        assert status == 200, f"{path} leads elsewhere"

    def reading(self, name: str, path: str, growth: float = 10) -> Case:
        """The case of fetching one address."""
        return Case(name, lambda: self.fetch(path), growth=growth)


class Stage:
    """A server, and a second app on its database, to store what would take too long to press."""

    def __init__(self, server: Server) -> None:
        self._server, self.rng = server, Random(SEED)
        logging.getLogger("app").setLevel(logging.WARNING)
        settings = Settings(server.folder / "data", wait_for_disk=False)
        # Its games were played the other day, so that their mistakes have come due.
        self._app = create_app(settings, rng=self.rng, clock=lambda: time.time() - 2 * _DAY)
        self.service = self._app.extensions["parlour.service"]
        self.teaching = self._app.extensions["parlour.teaching"]

    def person(self) -> Person:
        """Someone new."""
        return Person(self._server.url)

    def id_of(self, person: Person) -> str:
        """Who the app takes them for."""
        request = Request.from_values(headers={"Cookie": person.cookie})
        return self._app.session_interface.open_session(self._app, request)["browser"]


Part = Callable[[Stage, bool], Iterator[Case]]
"""Gives its cases at the usual size or, if asked, those that have a larger size at that."""


def timing(part: Part) -> Callable[[], Iterator[Row]]:
    """What runs a part on a new database, beside a Flask app that does nothing."""

    def rows() -> Iterator[Row]:
        with (
            tempfile.TemporaryDirectory() as folder,
            gunicorn(Path(folder, "empty"), 1, "benchmarks.empty_app:app", _BARE) as empty,
            gunicorn(Path(folder), 1, "benchmarks.seeded_app:app", limit_factor=100) as server,
        ):
            nothing = _time(empty, Person(empty.url).reading("", "page"))
            yield Row("baseline: empty Flask", nothing.warm, nothing)
            stage = Stage(server)
            usual = {case.name: _time(server, case) for case in part(stage, False)}
            larger = {case.name: (_time(server, case), case.growth) for case in part(stage, True)}
        for name, taken in usual.items():
            yield Row(name, nothing.warm, taken, *larger.get(name, ()), allowed=SLOWEST_PAGE)

    return rows


def _time(server: Server, case: Case) -> Timing:
    case.prepare()
    _replace_worker(server)
    cold, warm = _spent(server, case.act), []
    while len(warm) < _MOST_REPEATS and sum(warm) < _ENOUGH:
        case.prepare()
        warm.append(_spent(server, case.act))
    return Timing(cold, statistics.median(warm), _hold_up(server, case) if cold > _LONG else None)


def _hold_up(server: Server, case: Case) -> float:
    """Play beside a cold job. Gives the most that the worker did between a press and its answer."""
    case.prepare()
    _replace_worker(server)
    player, waits = Person(server.url), []
    player.start("pontoon")
    with ThreadPoolExecutor(1) as other:
        job = other.submit(case.act)
        while not (waits and job.done()):
            page = player.page
            button = page.next_move() if page.status == "playing" else {"action": "new"}
            before = worker_seconds(server.process.pid)
            player.press(**button)
            waits.append(worker_seconds(server.process.pid) - before)
        job.result()
    return max(waits) * 1000


def _spent(server: Server, act: Callable[[], object]) -> float:
    before = _once_idle(server)
    act()
    return (_once_idle(server) - before) * 1000


def _once_idle(server: Server) -> float:
    """Linux brings a process's time up to date when it stops running."""
    while Path(f"/proc/{_worker(server)}/stat").read_text().rpartition(") ")[2][0] == "R":
        time.sleep(0.001)
    return worker_seconds(server.process.pid)


def _replace_worker(server: Server) -> None:
    """The new one is forked from an app that has answered nothing, just as the first was."""
    if not IS_BRIEF:
        os.kill(_worker(server), signal.SIGKILL)
        assert server.status_of("healthz") == 200


def _worker(server: Server) -> int:
    master = server.process.pid
    return int(Path(f"/proc/{master}/task/{master}/children").read_text())
