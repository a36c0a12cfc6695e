"""This checkout against another: `python -m benchmarks.against OTHER_CHECKOUT [PART...]`.

The two sides take turns, so that a busy moment slows both. Both run on this environment's packages,
each under its own gunicorn settings, with two workers. With no parts named, all of them are run.
"""

import asyncio
import sys
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from benchmarks import bystanders, heavy, races, school, tables
from benchmarks.client import Device, allow_many_connections, worker_seconds
from benchmarks.comparing import Job, at_table, compare, moving
from benchmarks.scale import IS_BRIEF, sized
from benchmarks.screens import in_chromium
from tests.support.games import KINDS
from tests.support.postgres import Postgres
from tests.support.programs import ROOT
from tests.support.servers import Server, gunicorn


@contextmanager
def both(
    other: Path, postgres: Postgres | None = None, **options: Any
) -> Iterator[dict[str, Server]]:
    """A new server for each side."""
    options = {"workers": 2, "limit_factor": 100} | options  # all the devices have one address
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        yield {
            side: running.enter_context(
                gunicorn(
                    Path(folder, side),
                    cwd=checkout,
                    database_url=postgres and postgres.new_database(),
                    **options,
                )
            )
            for side, checkout in (("this", ROOT), ("other", other))
        }


def on_each_database(other: Path, **options: Any) -> Iterator[dict[str, Server]]:
    """Both sides on SQLite, and then on PostgreSQL."""
    with Postgres(durable=True) as postgres:
        databases = ("SQLite", None), ("PostgreSQL", postgres)
        for name, database in sized(databases, databases[1:]):  # starting servers is slow
            print(f"On {name}:")
            with both(other, database, **options) as sides:
                yield sides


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


async def screens(other: Path) -> None:
    """In Chromium: a page that is left open, and a watcher's. This takes a quarter of an hour."""
    for sides in on_each_database(other):
        await asyncio.to_thread(in_chromium, sides)


async def shown(other: Path) -> None:
    """How soon a move reaches the others, at 300 tables."""
    for sides in on_each_database(other):
        for side, server in sides.items():
            print(side, end=", ")
            await tables.holds(server, sized(300, 2))


async def most_tables(other: Path) -> None:
    """How many tables each side carries."""
    for sides in on_each_database(other):
        await most_carried(sides, tables.holds, first_try=sized(450, 2))


async def most_lessons(other: Path) -> None:
    """How many lessons each side carries."""
    for sides in on_each_database(other):
        await most_carried(sides, school.holds, first_try=sized(16, 1))


async def most_carried(
    sides: dict[str, Server], holds: Callable[[Server, int], Awaitable[bool]], first_try: int
) -> None:
    """Find the most that each server carries, to within a tenth. The servers take turns."""
    carried, failed = dict.fromkeys(sides, 0), dict.fromkeys(sides, 0)

    def is_settled(side: str) -> bool:
        return 0 < failed[side] <= carried[side] * 1.1 + 1 or (IS_BRIEF and carried[side] > 0)

    while unsettled := [side for side in sides if not is_settled(side)]:
        for side in unsettled:
            size = carried[side] * 4 // 3 or first_try
            size = (carried[side] + failed[side]) // 2 if failed[side] else size
            print(side, end=", ")
            (carried if await holds(sides[side], size) else failed)[side] = size
    ours, theirs = carried.values()
    print(f"{ours} against {theirs}: {ours / theirs:.2f} times")


async def at_once(other: Path) -> None:
    """Races of a whole class."""
    for sides in on_each_database(other):
        for side, server in sides.items():
            await races.load(side, server, sized(10, 1))
            await races.same_instant(side, server)


async def idle(_other: Path) -> None:
    """Thousands of open pages. A release that polls cannot carry them, so this is its own match."""
    for sides in on_each_database(ROOT):
        await bystanders.idle_pages(*sides.values())


async def slow(other: Path) -> None:
    """A slow disk, and requests whose bodies never arrive."""
    here = ["--pythonpath", ROOT / "benchmarks"]
    for sides in on_each_database(other, workers=1, app="slow_disk_app:app", flags=here):
        for side, server in sides.items():
            await bystanders.slow_disk(side, server)
    for sides in on_each_database(other):
        for side, server in sides.items():
            await bystanders.slow_senders(side, server)


async def heaviest(other: Path) -> None:
    """A move, while others ask for the heaviest work allowed."""
    for name, (load, limit_factor) in heavy.LOADS.items():
        with both(other, workers=1, limit_factor=limit_factor) as sides:
            for side, server in sides.items():
                await heavy.play_beside(f"{side}, {name}", load, server)


PARTS = {
    part.__name__: part
    for part in (press, shown, most_tables, most_lessons, at_once, idle, slow, heaviest, screens)
}

if __name__ == "__main__":
    allow_many_connections()
    for name in sys.argv[2:] or PARTS:
        asyncio.run(PARTS[name](Path(sys.argv[1])))
