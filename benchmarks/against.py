"""This checkout against another, in one run: `python -m benchmarks.against OTHER_CHECKOUT`.

The two sides take turns, so that a busy moment slows both. Both run on this environment's packages.
"""

import asyncio
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks import classes, load
from benchmarks.client import Device
from benchmarks.moves import Job, at_table, compare, moving, timed
from tests.support.games import KINDS
from tests.support.programs import ROOT
from tests.support.servers import Server, gunicorn

COMMANDS = (
    "simulate --players highest --games 20000000",
    "solve shut-the-box --after 99",
    "dice",
)
PUZZLE = "/puzzles?game=shut-the-box&open=1,3,5,6,8&roll=11"


async def one_at_a_time(ours: Server, theirs: Server) -> None:
    """A move, a poll, a hint and a puzzle."""

    def reading(request: Callable[[Device], Awaitable[object]], device: Device) -> Job:
        return lambda: timed(request(device))

    requests: dict[str, Callable[[Device], Awaitable[object]]] = {
        "poll": lambda device: device.has_changed(device.state("stamp")),
        "hint": lambda device: device.get(f"{device.table}?hint=1"),
    }
    for kind in KINDS:
        devices = [await at_table(server.port, kind) for server in (ours, theirs)]
        for what, request in requests.items():
            await compare(f"{kind}: {what}", *(reading(request, device) for device in devices))
        await compare(f"{kind}: move", *map(moving, devices))
    await compare("puzzle", *(reading(lambda d: d.get(PUZZLE), device) for device in devices))


async def under_load(ours: Server, theirs: Server) -> None:
    """Classes that play at once, and then many tables."""
    sides = {"this": ours, "other": theirs}
    for side, server in sides.items():
        await classes.load(side, server, classes=5)
    for side, server in sides.items():
        print(side, end=", ")
        await load.holds(server, 150)


def commands(other: Path) -> None:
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


def main(other: Path) -> None:
    """Each side has two gunicorn workers, on SQLite."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        ours, theirs = (
            running.enter_context(gunicorn(Path(folder, side), 2, cwd=checkout, limit_factor=100))
            for side, checkout in (("this", ROOT), ("other", other))
        )
        asyncio.run(one_at_a_time(ours, theirs))
        asyncio.run(under_load(ours, theirs))
    commands(other)


if __name__ == "__main__":
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    main(Path(sys.argv[1]))
