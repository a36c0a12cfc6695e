"""Many tables at once, until the server gives way. `against.py` runs this."""

import asyncio
import math
import random
import statistics
import time
from collections import defaultdict
from itertools import cycle, islice

from benchmarks.client import Device, worker_megabytes
from tests.support.games import KINDS
from tests.support.servers import Server

SECONDS, MOVE_EVERY, FIRST_TRY = 20, 3, 160
GIVES_WAY = 1000
"""Milliseconds, at the 99th percentile, for a move to be answered or to reach the others."""

_FAILURES = (OSError, EOFError)


class Table:
    """Three devices that poll as the page's script does. One of them also moves."""

    def __init__(self, port: int, times: dict[str, list[float]]) -> None:
        self.devices = [Device(port) for _ in range(3)]
        self._times, self._moves, self._pressed_at = times, 0, time.perf_counter()

    async def open(self, kind: str) -> None:
        """Start a game, and let the others watch."""
        host, *others = self.devices
        await host.open_table(kind)
        for other in others:
            other.table = host.table
            await other.get(host.table)
        for device in self.devices:
            device.close()  # or it might time out while the other tables open

    async def play(self, until: float) -> None:
        """Run every device."""
        host, *others = self.devices
        await asyncio.gather(self._run(host, until, True), *(self._run(o, until) for o in others))

    async def lost_moves(self) -> int:
        """How many answered moves the stored table lacks."""
        host = self.devices[0]
        await host.get(host.table)
        host.close()
        return max(0, 1 + self._moves - int(host.state("version")))

    async def _run(self, device: Device, until: float, moves: bool = False) -> None:
        now = time.perf_counter()
        poll_at = now + random.uniform(0, device.poll_wait)
        move_at = now + random.uniform(0, MOVE_EVERY) if moves else math.inf
        while min(poll_at, move_at) < until:
            await asyncio.sleep(min(poll_at, move_at) - time.perf_counter())
            start = time.perf_counter()
            try:
                async with asyncio.timeout(10):
                    if move_at <= poll_at:
                        self._pressed_at, move_at = start, move_at + MOVE_EVERY
                        await device.post(device.table, device.next_move())
                        self._moves += 1
                        self._note("move", start)
                    else:
                        await self._poll(device, start)
            except _FAILURES:
                self._note("error", start)
                device.close()
            poll_at = time.perf_counter() + device.poll_wait
        device.close()

    async def _poll(self, device: Device, start: float) -> None:
        if await device.follow():
            self._note("shown", self._pressed_at)
        else:
            self._note("poll", start)

    def _note(self, what: str, since: float) -> None:
        self._times[what].append((time.perf_counter() - since) * 1000)


async def holds(server: Server, size: int) -> bool:
    """Play at this many tables, print how it went, and say whether the server kept up."""
    times: dict[str, list[float]] = defaultdict(list)
    tables = [Table(server.port, times) for _ in range(size)]
    for table, kind in zip(tables, islice(cycle(KINDS), size), strict=True):
        await table.open(kind)
    before, until = worker_megabytes(server.process.pid), time.perf_counter() + SECONDS
    await asyncio.gather(*(table.play(until) for table in tables))
    lost = sum([await table.lost_moves() for table in tables])

    cuts = {what: statistics.quantiles(times[what], n=100) for what in ("move", "poll", "shown")}
    print(
        f"{size} tables: {len(times['move']):,} moves, {len(times['poll']):,} polls,",
        f"{len(times['error'])} errors, {lost} lost; p50/p99 ms:",
        ", ".join(f"{what} {cut[49]:.1f}/{cut[98]:.0f}" for what, cut in cuts.items()) + ";",
        f"worker {before:.0f} MB, then {worker_megabytes(server.process.pid):.0f}",
    )
    return not (times["error"] or lost) and max(cut[98] for cut in cuts.values()) < GIVES_WAY


async def most_tables(sides: dict[str, Server]) -> list[int]:
    """The most that each server carries, to within a tenth. The servers take turns."""
    carried, failed = dict.fromkeys(sides, 0), dict.fromkeys(sides, 0)
    while unsettled := [side for side in sides if not 0 < failed[side] <= carried[side] * 1.1]:
        for side in unsettled:
            if failed[side]:
                size = (carried[side] + failed[side]) // 2
            else:
                size = carried[side] * 3 // 2 or FIRST_TRY
            print(side, end=", ")
            (carried if await holds(sides[side], size) else failed)[side] = size
    return list(carried.values())
