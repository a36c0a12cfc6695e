"""This checkout against another: `python -m benchmarks.against OTHER_CHECKOUT [PART...]`.

The two sides take turns, so that a busy moment slows both. Both run on this environment's packages,
each under its own gunicorn settings, with two workers. With no parts named, all of them are run.
"""

import asyncio
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from benchmarks import classes, load, polling
from benchmarks.client import Device, allow_many_connections, worker_seconds
from benchmarks.moves import Job, at_table, compare, moving, timed
from tests.support.games import KINDS
from tests.support.postgres import Postgres
from tests.support.programs import ROOT
from tests.support.servers import Server, gunicorn

COMMANDS = (
    "simulate --players highest --games 20000000",
    "solve shut-the-box --after 99",
    "dice",
)
PUZZLE = "/puzzles?game=shut-the-box&open=1,3,5,6,8&roll=11"
CLASSES = 15
"""More than either side can keep up with, so that the presses answered are the most it can."""


@contextmanager
def both(other: Path, postgres: Postgres | None = None) -> Iterator[dict[str, Server]]:
    """A new server for each side."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        yield {
            side: running.enter_context(
                gunicorn(
                    Path(folder, side),
                    workers=2,
                    cwd=checkout,
                    database_url=postgres and postgres.new_database(),
                    limit_factor=100,  # all the tables are opened from one address
                )
            )
            for side, checkout in (("this", ROOT), ("other", other))
        }


async def press(other: Path) -> None:
    """The workers' processor time for a press and its page."""

    def spending(server: Server, device: Device) -> Job:
        async def spend() -> float:
            before = worker_seconds(server.process.pid)
            for _ in range(10):
                await moving(device)()
            return (worker_seconds(server.process.pid) - before) * 100

        return spend

    with both(other) as sides:
        for kind in KINDS:
            jobs = [spending(side, await at_table(side.port, kind)) for side in sides.values()]
            await compare(f"{kind}: processor time for a press", *jobs, each=4)


async def pages(other: Path) -> None:
    """A poll, a hint and a puzzle."""

    def reading(request: Callable[[Device], Awaitable[object]], device: Device) -> Job:
        return lambda: timed(request(device))

    requests: dict[str, Callable[[Device], Awaitable[object]]] = {
        "poll": lambda device: device.has_changed(device.state("stamp")),
        "hint": lambda device: device.post(device.table, device.form(action="hint")),
    }
    with both(other) as sides:
        for kind in KINDS:
            devices = [await at_table(server.port, kind) for server in sides.values()]
            for what, request in requests.items():
                await compare(f"{kind}: {what}", *(reading(request, each) for each in devices))
        await compare("puzzle", *(reading(lambda d: d.get(PUZZLE), each) for each in devices))


async def polls(other: Path) -> None:
    """A page that is left open, and a watcher's."""
    with both(other) as sides:
        await asyncio.to_thread(polling.in_chromium, sides)


async def tables(other: Path) -> None:
    """How many tables each side carries, on each database."""
    with Postgres(durable=True) as postgres:
        for name, database in ("SQLite", None), ("PostgreSQL", postgres):
            with both(other, database) as sides:
                ours, theirs = await load.most_tables(sides)
            print(f"{name}: {ours} tables against {theirs}: {ours / theirs:.2f} times")


async def at_once(other: Path) -> None:
    """The presses a second, from classes that play at once at a table."""
    with both(other) as sides:
        ours, theirs = [await classes.load(side, each, CLASSES) for side, each in sides.items()]
    print(f"{ours:.0f} presses a second against {theirs:.0f}: {ours / theirs:.2f} times")


async def commands(other: Path) -> None:
    """From launch to exit."""

    def seconds(command: str, checkout: Path) -> float:
        start = time.perf_counter()
        words = [sys.executable, "-m", "app", *command.split()]
        subprocess.run(words, cwd=checkout, check=True, capture_output=True)
        return time.perf_counter() - start

    for command in COMMANDS:
        runs = [(seconds(command, ROOT), seconds(command, other)) for _ in range(7)]
        ours, theirs = map(median, zip(*runs, strict=True))
        print(f"{command:56} {ours:5.2f} s against {theirs:5.2f} s: {ours / theirs:.2f} times")


PARTS = {part.__name__: part for part in (press, pages, polls, tables, at_once, commands)}

if __name__ == "__main__":
    allow_many_connections()
    for name in sys.argv[2:] or PARTS:
        asyncio.run(PARTS[name](Path(sys.argv[1])))
