"""Many tables at once, each with a player and two watchers. `against.py` runs this."""

import asyncio
import random
import time
from collections import defaultdict
from itertools import cycle, islice

from benchmarks.client import Device, cuts, keeping_up, worker_megabytes, worker_seconds
from benchmarks.scale import sized
from tests.support.games import KINDS
from tests.support.servers import Server

SECONDS, MOVE_EVERY = sized(20, 1), sized(3, 0.3)
GIVES_WAY = 1000
"""Milliseconds, at the 99th percentile, for a move to be answered or to reach the others."""

Times = dict[str, list[float]]


class Table:
    """Three devices that keep up as their pages' scripts do. One of them also moves."""

    def __init__(self, port: int, times: Times) -> None:
        self.devices = [Device(port) for _ in range(3)]
        self._times = times
        self._pressed_at: dict[int, float] = {}
        self._moves = 0

    async def open(self, kind: str) -> None:
        """Start a game, and let the others watch."""
        host, *others = self.devices
        await host.open_table(kind)
        for other in others:
            await other.get(host.table)
        for device in self.devices:
            device.close()  # or it might time out while the other tables open

    async def play(self, until: float) -> None:
        """Move until then."""
        host, due = self.devices[0], time.perf_counter() + random.uniform(0, MOVE_EVERY)
        while due < until:
            await asyncio.sleep(due - time.perf_counter())
            start = self._pressed_at[int(host.state("version")) + 1] = time.perf_counter()
            try:
                async with asyncio.timeout(10):
                    await host.post(host.table, host.next_move())
                self._moves += 1
                self._note("move", start)
            except (OSError, EOFError):
                self._note("error", start)
                host.close()
            due += MOVE_EVERY

    def shown(self, device: Device, before: str) -> None:
        """A watcher has a new page, which may have more than one new move."""
        if device is not self.devices[0]:
            had = int(before.partition(' data-version="')[2].partition('"')[0])
            for version in range(had + 1, int(device.state("version")) + 1):
                self._note("shown", self._pressed_at[version])

    async def lost_moves(self) -> int:
        """How many answered moves the stored table lacks."""
        host = self.devices[0]
        host.close()
        await host.get(host.table)
        host.close()
        return max(0, 1 + self._moves - int(host.state("version")))

    def _note(self, what: str, since: float) -> None:
        self._times[what].append((time.perf_counter() - since) * 1000)


async def holds(server: Server, size: int) -> bool:
    """Play at this many tables, print how it went, and say whether the server kept up."""
    times: Times = defaultdict(list)
    tables, master = [Table(server.port, times) for _ in range(size)], server.process.pid
    for table, kind in zip(tables, islice(cycle(KINDS), size), strict=True):
        await table.open(kind)
    async with keeping_up({d: table.shown for table in tables for d in table.devices}) as failures:
        began, until = worker_seconds(master), time.perf_counter() + SECONDS
        await asyncio.gather(*(table.play(until) for table in tables))
        spent = (worker_seconds(master) - began) * 1000 / len(times["move"])
        await asyncio.sleep(GIVES_WAY / 1000)
    lost = sum([await table.lost_moves() for table in tables])
    errors, unshown = (
        len(times["error"]) + len(failures),
        2 * len(times["move"]) - len(times["shown"]),
    )
    move, shown = cuts(times["move"]), cuts(times["shown"] + [GIVES_WAY] * unshown)
    print(
        f"{size} tables: {len(times['move']):,} moves, {errors} errors, {lost} lost; p50/p99 ms:",
        f"move {move}, shown {shown}; {spent:.1f} ms of processor time for a move;",
        f"worker {worker_megabytes(master):.0f} MB",
    )
    return not (errors or lost) and max(move.p99, shown.p99) < GIVES_WAY
